templates:
  - &firewall |
    resource "google_compute_firewall" "example" {
      network = "main"
      <?>
    }
  - &sql-flag |
    resource "google_sql_database_instance" "example" {
      settings {
        database_flags {
          <?>
        }
      }
    }

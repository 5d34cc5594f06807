rules:
  - id: gcp-bucket-public-write
    title: Anyone can change the contents of a storage bucket
    resource_type: gcp.iam.bucket_policy
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and let
      outsiders upload through signed URLs.
    supersedes: [gcp-bucket-public]
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - {
              op: matches,
              path: event/role,
              value: 'admin|writer|owner|creator|objectUser|editor',
              case sensitive: false,
            }
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        template: |
          resource "google_storage_bucket_iam_member" "example" {
            role   = "roles/storage.objectAdmin"
            member = <?>
          }
        fail: '"allUsers"'
        pass: '"group:staff@example.com"'

  - id: gcp-bucket-public
    title: Anyone can read a storage bucket or its objects
    resource_type: gcp.iam.bucket_policy
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and set
      `public_access_prevention` to `enforced`. If the files are meant for everyone, keep them in a bucket
      of their own.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        fail:
          - 'resource "google_storage_bucket_iam_binding" "readers" { members = ["allUsers"] }'
          - 'resource "google_storage_bucket_acl" "files" { role_entity = ["READER:allAuthenticatedUsers"] }'
          - 'resource "google_storage_bucket_acl" "files" { predefined_acl = "publicRead" }'
          - |
            data "google_iam_policy" "open" {
              binding { members = ["allUsers"] }
            }
            resource "google_storage_bucket_iam_policy" "files" {
              policy_data = data.google_iam_policy.open.policy_data
            }
          - |
            resource "google_storage_bucket_iam_policy" "files" {
              policy_data = jsonencode({ bindings = [{ members = ["allUsers"] }] })
            }
        pass: 'resource "google_storage_bucket_iam_binding" "readers" { members = ["group:staff@example.com"] }'

  - id: gcp-data-public
    title: A dataset, database or disk image is shared with everyone
    resource_type: gcp.iam.data_policy
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and grant the
      role to the groups that need the data.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        fail:
          - |
            resource "google_bigquery_dataset" "sales" {
              access { special_group = "allAuthenticatedUsers" }
            }
          - 'resource "google_compute_image_iam_member" "all" { member = "allAuthenticatedUsers" }'
        pass: |
          resource "google_bigquery_dataset" "sales" {
            access { special_group = "projectReaders" }
          }

  - id: gcp-key-public
    title: Anyone can use an encryption key or read a secret
    resource_type: gcp.iam.key_policy
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and then rotate
      the key or secret.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        template: |
          resource "google_secret_manager_secret_iam_member" "example" {
            role   = "roles/secretmanager.secretAccessor"
            member = <?>
          }
        fail: '"allUsers"'
        pass: '"group:staff@example.com"'

  - id: gcp-messaging-public
    title: Anyone can use a topic, subscription or task queue
    resource_type: gcp.iam.messaging_policy
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and grant the
      role to the sender's or receiver's service account.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        template: |
          resource "google_pubsub_topic_iam_member" "example" {
            role   = "roles/pubsub.publisher"
            member = <?>
          }
        fail: '"allUsers"'
        pass: '"group:staff@example.com"'

  - id: gcp-registry-public
    title: An artifact or source repository is shared with everyone
    resource_type: gcp.iam.registry_policy
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and publish what
      is meant for everyone from a repository of its own.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        template: |
          resource "google_artifact_registry_repository_iam_member" "example" {
            role   = "roles/artifactregistry.reader"
            member = <?>
          }
        fail: '"allUsers"'
        pass: '"group:staff@example.com"'

  - id: gcp-service-public
    title: A Cloud Run service or function can be called without authentication
    resource_type: [gcp.iam.service_policy, gcp.run.service]
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Grant the invoker role only to the callers that need it. If this is a public site or webhook that
      checks callers itself, say so in an ignore comment.
    detect:
      op: or
      rules:
        - { op: is, path: event/skips_invoker_check, value: true }
        - op: scope
          path: event/bindings
          rule:
            op: and
            rules:
              - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        fail:
          - 'resource "google_cloud_run_service_iam_member" "all" { member = "allUsers" }'
          - 'resource "google_cloud_run_v2_service" "api" { invoker_iam_disabled = true }'
        pass: 'resource "google_cloud_run_service_iam_member" "web" { member = "serviceAccount:${var.caller}" }'

  - id: gcp-control-public
    title: Everyone holds a role on a project, service account or machine
    resource_type: [gcp.iam.hierarchy_policy, gcp.iam.identity_policy, gcp.iam.compute_policy]
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Remove `allUsers` and `allAuthenticatedUsers`, which is anyone with a Google account, and look through
      the audit logs for what was done with the role.
    supersedes: [gcp-basic-role, gcp-project-wide-impersonation]
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: everyone }
    examples:
      terraform:
        template: |
          resource "google_service_account_iam_member" "example" {
            role   = "roles/iam.serviceAccountTokenCreator"
            member = <?>
          }
        fail: '"allAuthenticatedUsers"'
        pass: '"group:staff@example.com"'

  - id: gcp-service-account-owner
    title: Service account is Owner, Editor or an IAM administrator
    resource_type: gcp.iam.hierarchy_policy
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      Grant the predefined roles that the workload needs. With this role, whoever takes over the workload
      takes over the project.
    supersedes: [gcp-basic-role, gcp-default-account-granted, gcp-service-account-admin]
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: [service account, default service account] }
          - { op: is, path: event/is_conditional, value: false }
          - {
              op: matches,
              path: event/role,
              value: '^roles/(?:owner|editor|admin|writer|iam\.securityAdmin|resourcemanager\.(?:projectIam|folderIam|folder|organization)Admin)$',
              case sensitive: false,
            }
    examples:
      terraform:
        template: |
          resource "google_project_iam_member" "example" {
            member = "serviceAccount:${var.email}"
            role   = <?>
          }
        fail: '"roles/editor"'
        pass: '"roles/logging.logWriter"'

  - id: gcp-service-account-admin
    title: Service account administers a whole service across the project
    resource_type: gcp.iam.hierarchy_policy
    severity: LOW
    cwe: CWE-250
    remediation: >-
      Grant the role on the one bucket, dataset or instance that the workload uses, or choose a role that
      cannot change access.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/members, value: [service account, default service account] }
          - { op: is, path: event/is_conditional, value: false }
          - { op: matches, path: event/role, value: '^roles/\w+\.admin$', case sensitive: false }
    examples:
      terraform:
        template: |
          resource "google_project_iam_member" "example" {
            member = "serviceAccount:${var.email}"
            role   = <?>
          }
        fail: '"roles/storage.admin"'
        pass: '"roles/storage.objectViewer"'

  - id: gcp-basic-role
    title: The basic role Owner or Editor is granted
    resource_type: gcp.iam.hierarchy_policy
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Grant predefined or custom roles. The basic ones hold thousands of permissions and gain more with each
      new service.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/is_conditional, value: false }
          - { op: exists, path: event/members }
          - { op: is, path: event/role, value: [roles/owner, roles/editor] }
    examples:
      terraform:
        template: |
          resource "google_project_iam_member" "example" {
            member = "group:staff@example.com"
            role   = <?>
          }
        fail: '"roles/owner"'
        pass: '"roles/viewer"'

  - id: gcp-project-wide-impersonation
    title: A grant allows acting as every service account in the project
    resource_type: gcp.iam.hierarchy_policy
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Grant the role on the one service account that is needed, with `google_service_account_iam_member`.
    detect:
      op: scope
      path: event/bindings
      rule:
        op: and
        rules:
          - { op: is, path: event/is_conditional, value: false }
          - {
              op: matches,
              path: event/role,
              value: '^roles/iam\.serviceAccount(?:User|TokenCreator|KeyAdmin|Admin)$',
              case sensitive: false,
            }
    examples:
      terraform:
        type: google_project_iam_member
        fail: 'role = "roles/iam.serviceAccountTokenCreator"'
        pass: 'role = "roles/iam.serviceAccountViewer"'

  - id: gcp-default-account-granted
    title: A role is granted to a default service account
    resource_type: gcp.iam.hierarchy_policy
    severity: LOW
    cwe: CWE-250
    remediation: >-
      Make a service account for the workload and grant the role to that. The default one is shared by
      everything that names no other.
    detect:
      op: scope
      path: event/bindings
      rule: { op: is, path: event/members, value: default service account }
    examples:
      terraform:
        type: google_project_iam_member
        fail: 'member = "serviceAccount:${var.number}-compute@developer.gserviceaccount.com"'
        pass: 'member = "serviceAccount:${var.email}"'

  - id: gcp-personal-account
    title: A role is granted to a personal Gmail account
    resource_type: [gcp.iam.hierarchy_policy, gcp.iam.identity_policy, gcp.iam.key_policy]
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Grant it to an account or group of your own organization, whose sign-in rules you set and which you
      can close.
    detect:
      op: scope
      path: event/bindings
      rule: { op: is, path: event/members, value: personal account }
    examples:
      terraform:
        type: google_project_iam_member
        fail: 'member = "user:someone@gmail.com"'
        pass: 'member = "user:someone@example.com"'

  - id: gcp-whole-pool-granted
    title: Every identity of a workload identity pool holds a role
    resource_type: [gcp.iam.hierarchy_policy, gcp.iam.identity_policy]
    severity: MEDIUM
    cwe: CWE-863
    remediation: >-
      Name one subject or attribute, such as `attribute.repository/owner/name`, in place of `*`.
    detect:
      op: scope
      path: event/bindings
      rule: { op: is, path: event/members, value: whole identity pool }
    examples:
      terraform:
        type: google_service_account_iam_member
        fail: 'member = "principalSet://iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/ci/*"'
        pass: 'member = "principalSet://iam.googleapis.com/${var.pool}/attribute.repository/acme/shop"'

  - id: gcp-identity-provider-unconditional
    title: Workload identity provider trusts every customer of a shared issuer
    resource_type: gcp.iam.identity_provider
    severity: HIGH
    cwe: CWE-863
    remediation: >-
      Add an `attribute_condition` that names your organization, such as `assertion.repository_owner_id ==
      "123"`. The issuer signs tokens for everyone who uses it.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/issuer,
            value: '^https://(?:token\.actions\.githubusercontent\.com|gitlab\.com|app\.terraform\.io|accounts\.google\.com|agent\.buildkite\.com)/?$',
            case sensitive: false,
          }
        - { op: is, path: event/has_condition, value: false }
    examples:
      terraform:
        template: |
          resource "google_iam_workload_identity_pool_provider" "example" {
            attribute_condition = <?>
            oidc { issuer_uri = "https://token.actions.githubusercontent.com" }
          }
        fail: 'null'
        pass: '"assertion.repository_owner_id == ''123''"'

  - id: gcp-custom-role-escalates
    title: Custom role can grant itself more access
    resource_type: gcp.iam.custom_role
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Remove the permissions that set IAM policies, edit roles or create service account keys, or keep them
      in a role that few hold.
    detect:
      {
        op: matches,
        path: event/permissions,
        value: '^(?:resourcemanager\.\w+\.setIamPolicy|iam\.roles\.update|iam\.serviceAccounts\.setIamPolicy|iam\.serviceAccountKeys\.create)$',
        case sensitive: false,
      }
    examples:
      terraform:
        type: google_project_iam_custom_role
        fail: 'permissions = ["resourcemanager.projects.setIamPolicy"]'
        pass: 'permissions = ["resourcemanager.projects.get"]'

  - id: gcp-service-account-key
    title: A long-lived service account key is created and kept in the state
    resource_type: gcp.iam.service_account_key
    severity: MEDIUM
    cwe: CWE-522
    remediation: >-
      Attach the account to the workload, or use workload identity federation. This key never expires, and
      everyone who can read the Terraform state has it.
    detect: { op: is, path: event/is_uploaded, value: false }
    examples:
      terraform:
        type: google_service_account_key
        fail: ''
        pass: 'public_key_data = "LS0t"'

  - id: gcp-audit-exemption
    title: Some members are left out of the audit logs
    resource_type: gcp.iam.audit_config
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Remove `exempted_members`. What those accounts read and write leaves no trace.
    detect: { op: exists, path: event/exempted_members }
    examples:
      terraform:
        type: google_project_iam_audit_config
        fail: 'audit_log_config { exempted_members = ["user:admin@example.com"] }'
        pass: 'audit_log_config { exempted_members = [] }'

  - id: gcp-project-default-network
    title: Project is created with the default network
    resource_type: gcp.project
    severity: MEDIUM
    cwe: CWE-1188
    remediation: >-
      Set `auto_create_network` to false. The default network comes with rules that open SSH and RDP to the
      internet.
    detect: { op: is, path: event/default_network, value: true }
    examples:
      terraform:
        type: google_project
        fail: ''
        pass: 'auto_create_network = false'

  - id: gcp-api-key-unrestricted
    title: API key works for every API and from everywhere
    resource_type: gcp.apikeys.key
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Add `restrictions` with the APIs that the key is for and the sites, apps or addresses that may use it.
    detect: { op: is, path: event/is_restricted, value: false }
    examples:
      terraform:
        type: google_apikeys_key
        fail: ''
        pass: |
          restrictions {
            api_targets { service = "translate.googleapis.com" }
          }

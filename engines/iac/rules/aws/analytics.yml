rules:
  - id: aws-athena-results-default-encryption
    title: Athena leaves the encryption of its results to the bucket
    resource_type: [aws.athena.workgroup, aws.athena.database]
    severity: INFO
    cwe: CWE-311
    remediation: >-
      Results are copies of the data. Give them an encryption configuration if the source is under a KMS
      key.
    detect: { op: is, path: event/results_encrypted, value: false }
    examples:
      terraform:
        type: aws_athena_database
        fail: ''
        pass: 'encryption_configuration { encryption_option = "SSE_KMS" }'
      cloudformation:
        type: AWS::Athena::WorkGroup
        fail: '{}'
        pass: |
          WorkGroupConfiguration:
            ResultConfiguration: { EncryptionConfiguration: { EncryptionOption: SSE_KMS } }

  - id: aws-athena-settings-not-enforced
    title: Athena workgroup lets clients override its settings
    resource_type: aws.athena.workgroup
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Enforce the workgroup configuration, so that clients cannot send results to another bucket or leave
      them unencrypted.
    detect: { op: is, path: event/enforces_settings, value: false }
    examples:
      terraform:
        type: aws_athena_workgroup
        fail: 'configuration { enforce_workgroup_configuration = false }'
        pass: ''
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Athena::WorkGroup
              Properties:
                WorkGroupConfiguration: { EnforceWorkGroupConfiguration: <?> }
        fail: 'false'
        pass: 'true'

  - id: aws-glue-catalog-unencrypted
    title: Glue Data Catalog is not encrypted
    resource_type: aws.glue.catalog
    severity: LOW
    cwe: CWE-311
    remediation: Set the catalog encryption mode to `SSE-KMS`.
    detect: { op: is, path: event/encryption, value: DISABLED }
    examples:
      terraform:
        template: |
          resource "aws_glue_data_catalog_encryption_settings" "example" {
            data_catalog_encryption_settings {
              encryption_at_rest { catalog_encryption_mode = "<?>" }
            }
          }
        fail: DISABLED
        pass: SSE-KMS
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Glue::DataCatalogEncryptionSettings
              Properties:
                DataCatalogEncryptionSettings: { EncryptionAtRest: { CatalogEncryptionMode: <?> } }
        fail: DISABLED
        pass: SSE-KMS

  - id: aws-glue-passwords-readable
    title: Glue returns connection passwords in plain text
    resource_type: aws.glue.catalog
    severity: MEDIUM
    cwe: CWE-312
    remediation: Turn connection password encryption on, so that reading one also needs the KMS key.
    detect: { op: is, path: event/passwords_encrypted, value: false }
    examples:
      terraform:
        template: |
          resource "aws_glue_data_catalog_encryption_settings" "example" {
            data_catalog_encryption_settings {
              connection_password_encryption { return_connection_password_encrypted = <?> }
            }
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Glue::DataCatalogEncryptionSettings
              Properties:
                DataCatalogEncryptionSettings:
                  ConnectionPasswordEncryption: { ReturnConnectionPasswordEncrypted: <?> }
        fail: 'false'
        pass: 'true'

  - id: aws-glue-catalog-public
    title: Glue Data Catalog policy allows every AWS account
    resource_type: aws.glue.catalog_policy
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could read or change table definitions and connections. Name the accounts or roles in
      `Principal`, or add a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_glue_resource_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "glue:*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone

  - id: aws-glue-connection-plain-transit
    title: Glue connection does not insist on TLS
    resource_type: aws.glue.connection
    severity: LOW
    cwe: CWE-319
    remediation: Set `JDBC_ENFORCE_SSL` to true, so that a job fails rather than connect in the clear.
    detect:
      op: and
      rules:
        - { op: exists, path: event/jdbc_url }
        - { op: is, path: event/enforces_tls, value: false }
    examples:
      terraform:
        template: |
          resource "aws_glue_connection" "example" {
            connection_properties = { JDBC_CONNECTION_URL = "jdbc:mysql://db/shop", JDBC_ENFORCE_SSL = <?> }
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Glue::Connection
              Properties:
                ConnectionInput:
                  ConnectionProperties: { JDBC_CONNECTION_URL: 'jdbc:mysql://db/shop', JDBC_ENFORCE_SSL: <?> }
        fail: 'false'
        pass: 'true'

  - id: aws-emr-no-security-configuration
    title: EMR cluster has no security configuration
    resource_type: aws.emr.cluster
    severity: LOW
    cwe: CWE-311
    remediation: Attach one that encrypts local disks and traffic between nodes.
    detect: { op: is, path: event/has_security_configuration, value: false }
    examples:
      terraform: { type: aws_emr_cluster, fail: '', pass: 'security_configuration = "encrypted"' }
      cloudformation: { type: AWS::EMR::Cluster, fail: '{}', pass: 'SecurityConfiguration: encrypted' }

  - id: aws-emr-unencrypted
    title: EMR security configuration does not encrypt data at rest
    resource_type: aws.emr.security_configuration
    severity: MEDIUM
    cwe: CWE-311
    remediation: Set `EnableAtRestEncryption` to true, and add the configuration that goes with it.
    detect: *unencrypted
    examples:
      terraform:
        template: |
          resource "aws_emr_security_configuration" "example" {
            configuration = <<-JSON
              { "EncryptionConfiguration": { "EnableAtRestEncryption": <?> } }
            JSON
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EMR::SecurityConfiguration
              Properties:
                SecurityConfiguration: { EncryptionConfiguration: { EnableAtRestEncryption: <?> } }
        fail: 'false'
        pass: 'true'

  - id: aws-emr-plain-transit
    title: EMR security configuration does not encrypt data in transit
    resource_type: aws.emr.security_configuration
    severity: MEDIUM
    cwe: CWE-319
    remediation: Set `EnableInTransitEncryption` to true, and add the configuration that goes with it.
    detect: *plain-transit
    examples:
      terraform:
        template: |
          resource "aws_emr_security_configuration" "example" {
            configuration = <<-JSON
              { "EncryptionConfiguration": { "EnableInTransitEncryption": <?> } }
            JSON
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EMR::SecurityConfiguration
              Properties:
                SecurityConfiguration: { EncryptionConfiguration: { EnableInTransitEncryption: <?> } }
        fail: 'false'
        pass: 'true'

  - id: aws-emr-public-access-block-off
    title: Account lets EMR clusters start with open ports
    resource_type: aws.emr.account_settings
    severity: HIGH
    cwe: CWE-284
    remediation: Turn the block back on. An open YARN port runs any code that it is sent.
    detect: { op: is, path: event/blocks_public_access, value: false }
    examples:
      terraform:
        template: |
          resource "aws_emr_block_public_access_configuration" "example" {
            block_public_security_group_rules = <?>
          }
        fail: 'false'
        pass: 'true'

  - id: aws-sagemaker-direct-internet
    title: SageMaker notebook reaches the internet outside your VPC
    resource_type: [aws.sagemaker.notebook, aws.sagemaker.domain]
    severity: LOW
    cwe: CWE-668
    remediation: Route its traffic through your VPC, where you can filter and log what leaves.
    detect:
      op: or
      rules:
        - { op: is, path: event/internet_access, value: Enabled }
        - { op: is, path: event/network_access, value: PublicInternetOnly }
    examples:
      terraform:
        type: aws_sagemaker_notebook_instance
        fail: ''
        pass: 'direct_internet_access = "Disabled"'
      cloudformation: { type: AWS::SageMaker::Domain, fail: '{}', pass: 'AppNetworkAccessType: VpcOnly' }

  - id: aws-sagemaker-root-access
    title: SageMaker notebook gives its users root
    resource_type: aws.sagemaker.notebook
    severity: LOW
    cwe: CWE-250
    remediation: Disable root access, and install software through a lifecycle configuration.
    detect: { op: is, path: event/root_access, value: Enabled }
    examples:
      terraform: { type: aws_sagemaker_notebook_instance, fail: '', pass: 'root_access = "Disabled"' }
      cloudformation: { type: AWS::SageMaker::NotebookInstance, fail: '{}', pass: 'RootAccess: Disabled' }

  - id: aws-mwaa-public-web-server
    title: Managed Airflow web server faces the internet
    resource_type: aws.mwaa.environment
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Sign-in still goes through IAM. Set the access mode to `PRIVATE_ONLY` to keep flaws in Airflow out of
      reach.
    detect: { op: is, path: event/web_access, value: PUBLIC_ONLY }
    examples:
      terraform: { type: aws_mwaa_environment, fail: 'webserver_access_mode = "PUBLIC_ONLY"', pass: '' }
      cloudformation: { type: AWS::MWAA::Environment, fail: 'WebserverAccessMode: PUBLIC_ONLY', pass: '{}' }

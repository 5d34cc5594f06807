rules:
  - id: azure-role-allows-everything
    title: Custom role allows every action
    resource_type: azure.authorization.role_definition
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      List the actions that the role needs in place of `*`. As written it equals Owner, under a name that
      audits do not look for.
    supersedes: [azure-role-grants-access]
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/not_actions,
            value: '^Microsoft\.Authorization/(?:\*|\*/write|roleAssignments/(?:\*|write))$',
            case sensitive: false,
            not: true,
          }
        - { op: is, path: event/actions, value: '*' }
    examples:
      terraform:
        type: azurerm_role_definition
        fail: 'permissions { actions = ["*"] }'
        pass:
          - 'permissions { actions = ["*/read"] }'
          - |
            permissions {
              actions     = ["*"]
              not_actions = ["Microsoft.Authorization/*/Write"]
            }
      arm:
        type: Microsoft.Authorization/roleDefinitions
        fail: '"permissions": [{ "actions": ["*"] }]'
        pass: '"permissions": [{ "actions": ["*/read"] }]'

  - id: azure-role-grants-access
    title: Custom role can grant itself more access
    resource_type: azure.authorization.role_definition
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Remove the right to write role assignments and role definitions. Whoever holds it can become Owner of
      the scope.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/not_actions,
            value: '^Microsoft\.Authorization/(?:\*|\*/write|roleAssignments/(?:\*|write))$',
            case sensitive: false,
            not: true,
          }
        - {
            op: matches,
            path: event/actions,
            value: '^(?:\*/write|Microsoft\.Authorization/(?:\*|(?:\*|roleAssignments|roleDefinitions)/(?:\*|write)))$',
            case sensitive: false,
          }
    examples:
      terraform:
        type: azurerm_role_definition
        fail: 'permissions { actions = ["Microsoft.Authorization/roleAssignments/write"] }'
        pass: 'permissions { actions = ["Microsoft.Authorization/*/read"] }'
      arm:
        type: Microsoft.Authorization/roleDefinitions
        fail: '"permissions": [{ "actions": ["Microsoft.Authorization/*"] }]'
        pass: '"permissions": [{ "actions": ["Microsoft.Compute/*"] }]'

  - id: azure-subscription-owner
    title: A role that grants access is assigned over a whole subscription
    resource_type: azure.authorization.role_assignment
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Assign a narrower role, or assign it on a resource group. For people, make it eligible through
      Privileged Identity Management; for services, add a condition that limits the roles they can hand out.
    detect:
      op: and
      rules:
        - { op: is, path: event/covers_subscription, value: true }
        - { op: exists, path: event/condition, not: true }
        - {
            op: is,
            path: event/role,
            value: [Owner, User Access Administrator, Role Based Access Control Administrator],
            case sensitive: false,
          }
    examples:
      terraform:
        template: |
          data "azurerm_subscription" "this" {}
          resource "azurerm_role_assignment" "deployer" {
            scope                = data.azurerm_subscription.this.id
            role_definition_name = <?>
          }
        fail: '"Owner"'
        pass: '"Reader"'
      arm:
        type: Microsoft.Authorization/roleAssignments
        fail: |
          "roleDefinitionId": "[subscriptionResourceId('Microsoft.Authorization/roleDefinitions', '8e3af657-a8ff-443c-a75c-2fe8c4bcb635')]",
          "scope": "[subscription().id]"
        pass: |
          "roleDefinitionId": "[subscriptionResourceId('Microsoft.Authorization/roleDefinitions', '8e3af657-a8ff-443c-a75c-2fe8c4bcb635')]",
          "scope": "[resourceGroup().id]"

  - id: azure-defender-free-tier
    title: Defender for Cloud plan is switched off
    resource_type: azure.defender.plan
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Set the tier to `Standard` for the kinds of resource that you run. The free tier detects no threats.
    detect: { op: is, path: event/tier, value: Free, case sensitive: false }
    examples:
      terraform:
        type: azurerm_security_center_subscription_pricing
        fail: 'tier = "Free"'
        pass: 'tier = "Standard"'
      arm:
        type: Microsoft.Security/pricings
        fail: '"pricingTier": "Free"'
        pass: '"pricingTier": "Standard"'

  - id: azure-defender-alerts-unsent
    title: Security contact is not told of alerts
    resource_type: azure.defender.contact
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Turn alert notifications on for the contact, so that somebody hears of a severe alert.
    detect: { op: is, path: event/notified, value: false }
    examples:
      terraform:
        type: azurerm_security_center_contact
        fail: 'alert_notifications = false'
        pass: 'alert_notifications = true'
      arm:
        type: Microsoft.Security/securityContacts
        fail: '"isEnabled": false'
        pass: '"isEnabled": true'

  - id: azure-logs-short-retention
    title: Activity or flow logs are deleted within 90 days
    resource_type: [azure.monitor.log_profile, azure.network.flow_log]
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Keep them for at least 90 days, or set 0 to keep them for ever. Break-ins are often found months
      later.
    detect:
      op: and
      rules:
        - { op: is greater than, path: event/retention_days, value: 0 }
        - { op: is lower than, path: event/retention_days, value: 90 }
    examples:
      terraform:
        template: |
          resource "azurerm_monitor_log_profile" "example" {
            retention_policy {
              enabled = true
              days    = <?>
            }
          }
        fail: '7'
        pass:
          - '0'
          - '365'
      arm:
        type: Microsoft.Network/networkWatchers/flowLogs
        fail: '"retentionPolicy": { "enabled": true, "days": 30 }'
        pass: '"retentionPolicy": { "enabled": false, "days": 30 }'

  - id: azure-activity-log-incomplete
    title: Activity log export leaves out a kind of operation
    resource_type: azure.monitor.log_profile
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Export all of `Write`, `Delete` and `Action`.
    detect:
      op: and
      rules:
        - { op: exists, path: event/categories }
        - op: or
          rules:
            - { op: is, path: event/categories, value: Write, case sensitive: false, not: true }
            - { op: is, path: event/categories, value: Delete, case sensitive: false, not: true }
            - { op: is, path: event/categories, value: Action, case sensitive: false, not: true }
    examples:
      terraform:
        type: azurerm_monitor_log_profile
        fail: 'categories = ["Action"]'
        pass: 'categories = ["Action", "Delete", "Write"]'
      arm:
        type: Microsoft.Insights/logProfiles
        fail: '"categories": ["Write", "Action"]'
        pass: '"categories": ["Write", "Delete", "Action"]'

rules:
  - id: azure-security-group-open-to-all
    title: Network security group opens every port to the internet
    resource_type: azure.network.security_group
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Allow only the ports that the service listens on, and only from the addresses that need them.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/direction, value: Inbound, case sensitive: false }
          - { op: is, path: event/access, value: Allow, case sensitive: false }
          - { op: is, path: event/reaches, value: every port }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *terraform-rule
        fail: |
          source_address_prefix  = "*"
          destination_port_range = "*"
        pass:
          - |
            source_address_prefix  = "10.0.0.0/8"
            destination_port_range = "*"
          - |
            source_address_prefix  = "*"
            destination_port_range = "443"
      arm:
        template: *arm-rule
        fail: '"sourceAddressPrefix": "Internet", "destinationPortRanges": ["*"]'
        pass: '"sourceAddressPrefix": "VirtualNetwork", "destinationPortRanges": ["*"]'

  - id: azure-security-group-open-administration
    title: Network security group opens SSH, RDP or another administration port to the internet
    resource_type: azure.network.security_group
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Limit the source to your own address ranges, or remove the rule and connect through Azure Bastion or
      just-in-time access.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/direction, value: Inbound, case sensitive: false }
          - { op: is, path: event/access, value: Allow, case sensitive: false }
          - { op: is, path: event/reaches, value: administration }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *terraform-rule
        fail: |
          source_address_prefix  = "*"
          destination_port_range = "20-25"
        pass:
          - |
            source_address_prefix  = "10.0.0.0/8"
            destination_port_range = "20-25"
          - |
            source_address_prefix  = "*"
            destination_port_range = "443"
      arm:
        template: *arm-rule
        fail: '"sourceAddressPrefix": "Internet", "destinationPortRanges": ["20-25"]'
        pass: '"sourceAddressPrefix": "VirtualNetwork", "destinationPortRanges": ["20-25"]'

  - id: azure-security-group-open-data-store
    title: Network security group opens a database or cache port to the internet
    resource_type: azure.network.security_group
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Limit the source to the application's subnet or application security group.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/direction, value: Inbound, case sensitive: false }
          - { op: is, path: event/access, value: Allow, case sensitive: false }
          - { op: is, path: event/reaches, value: data store }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *terraform-rule
        fail: |
          source_address_prefix  = "*"
          destination_port_range = "5432"
        pass:
          - |
            source_address_prefix  = "10.0.0.0/8"
            destination_port_range = "5432"
          - |
            source_address_prefix  = "*"
            destination_port_range = "80"
      arm:
        template: *arm-rule
        fail: '"sourceAddressPrefix": "Internet", "destinationPortRanges": ["5432"]'
        pass: '"sourceAddressPrefix": "VirtualNetwork", "destinationPortRanges": ["5432"]'

  - id: azure-security-group-open-port
    title: Network security group opens an uncommon port to the internet
    resource_type: azure.network.security_group
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Limit the source, unless the service on this port is meant for everyone and checks who is calling.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/direction, value: Inbound, case sensitive: false }
          - { op: is, path: event/access, value: Allow, case sensitive: false }
          - { op: is, path: event/reaches, value: other }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *terraform-rule
        fail: |
          source_address_prefix  = "*"
          destination_port_range = "9000"
        pass:
          - |
            source_address_prefix  = "10.0.0.0/8"
            destination_port_range = "9000"
          - |
            source_address_prefix  = "*"
            destination_port_range = "443"
      arm:
        template: *arm-rule
        fail: '"sourceAddressPrefix": "Internet", "destinationPortRanges": ["9000"]'
        pass: '"sourceAddressPrefix": "VirtualNetwork", "destinationPortRanges": ["9000"]'

  - id: azure-security-group-open-egress
    title: Network security group allows outbound traffic to every address
    resource_type: azure.network.security_group
    severity: INFO
    cwe: CWE-284
    remediation: >-
      Where the workload needs only a few destinations, list them or their service tags. That makes it
      harder to send data out after a break-in.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/direction, value: Outbound, case sensitive: false }
          - { op: is, path: event/access, value: Allow, case sensitive: false }
          - { op: is, path: event/leads_anywhere, value: true }
    examples:
      terraform:
        template: |
          resource "azurerm_network_security_rule" "example" {
            direction                  = "Outbound"
            access                     = "Allow"
            destination_address_prefix = <?>
          }
        fail: '"*"'
        pass: '"Storage"'
      arm:
        type: Microsoft.Network/networkSecurityGroups/securityRules
        fail: '"direction": "Outbound", "access": "Allow", "destinationAddressPrefix": "Internet"'
        pass: '"direction": "Outbound", "access": "Allow", "destinationAddressPrefix": "Storage"'

  - id: azure-flow-log-off
    title: Flow log is switched off
    resource_type: azure.network.flow_log
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Set `enabled` to true, so that there is a record of connections to look back on after an incident.
    supersedes: [azure-logs-short-retention]
    detect: { op: is, path: event/enabled, value: false }
    examples:
      terraform:
        type: azurerm_network_watcher_flow_log
        fail: 'enabled = false'
        pass: 'enabled = true'
      arm:
        type: Microsoft.Network/networkWatchers/flowLogs
        fail: '"enabled": false'
        pass: '"enabled": true'

  - id: azure-application-gateway-old-tls
    title: Application gateway accepts TLS older than 1.2
    resource_type: azure.network.application_gateway
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Use the predefined policy `AppGwSslPolicy20220101`, or set the minimum protocol version to `TLSv1_2`.
    detect: { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: azurerm_application_gateway
        fail: 'ssl_policy { policy_name = "AppGwSslPolicy20170401" }'
        pass: 'ssl_policy { policy_name = "AppGwSslPolicy20170401S" }'
      arm:
        type: Microsoft.Network/applicationGateways
        fail: '"sslPolicy": { "minProtocolVersion": "TLSv1_0" }'
        pass: '"sslPolicy": { "minProtocolVersion": "TLSv1_2" }'

  - id: azure-application-gateway-http
    title: Application gateway serves plain HTTP and redirects nothing
    resource_type: azure.network.application_gateway
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Use an HTTPS listener, and keep the HTTP one only for a rule that redirects to it.
    detect:
      op: and
      rules:
        - { op: is, path: event/redirects, value: false }
        - { op: is, path: event/listener_protocols, value: Http, case sensitive: false }
    examples:
      terraform:
        type: azurerm_application_gateway
        fail: 'http_listener { protocol = "Http" }'
        pass:
          - 'http_listener { protocol = "Https" }'
          - |
            http_listener { protocol = "Http" }
            redirect_configuration { target_listener_name = "https" }
      arm:
        type: Microsoft.Network/applicationGateways
        fail: '"httpListeners": [{ "properties": { "protocol": "Http" } }]'
        pass: '"httpListeners": [{ "properties": { "protocol": "Https" } }]'

  - id: azure-waf-not-blocking
    title: Web application firewall blocks nothing
    resource_type: [azure.network.application_gateway, azure.network.waf_policy]
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Enable the firewall and set its mode to `Prevention` once its rules are tuned. In `Detection` it only
      writes logs.
    detect:
      op: or
      rules:
        - { op: is, path: event/waf_enabled, value: false }
        - { op: is, path: event/waf_mode, value: Detection, case sensitive: false }
    examples:
      terraform:
        type: azurerm_web_application_firewall_policy
        fail: 'policy_settings { mode = "Detection" }'
        pass: 'policy_settings { mode = "Prevention" }'
      arm:
        type: Microsoft.Network/applicationGateways
        fail: '"webApplicationFirewallConfiguration": { "enabled": false }'
        pass: '"webApplicationFirewallConfiguration": { "enabled": true }'

  - id: azure-firewall-threat-intelligence-off
    title: Azure Firewall ignores known malicious addresses
    resource_type: azure.network.firewall
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Set the threat intelligence mode to `Deny`, or at least `Alert`.
    detect: { op: is, path: event/threat_intelligence, value: 'Off', case sensitive: false }
    examples:
      terraform:
        type: azurerm_firewall
        fail: 'threat_intel_mode = "Off"'
        pass: ''
      arm:
        type: Microsoft.Network/firewallPolicies
        fail: '"threatIntelMode": "Off"'
        pass: '"threatIntelMode": "Deny"'

  - id: azure-cdn-http
    title: CDN endpoint serves plain HTTP
    resource_type: azure.cdn.endpoint
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `is_http_allowed` (`isHttpAllowed`) to false, or add a delivery rule that redirects to HTTPS.
    detect:
      op: and
      rules:
        - { op: is, path: event/redirect_protocols, value: Https, case sensitive: false, not: true }
        - { op: is, path: event/allows_http, value: true }
    examples:
      terraform:
        type: azurerm_cdn_endpoint
        fail: ''
        pass:
          - 'is_http_allowed = false'
          - |
            delivery_rule {
              url_redirect_action { protocol = "Https" }
            }
      arm:
        type: Microsoft.Cdn/profiles/endpoints
        fail: '"isHttpAllowed": true'
        pass: '"isHttpAllowed": false'

  - id: azure-front-door-http
    title: Front Door route serves plain HTTP
    resource_type: azure.cdn.route
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Turn on `https_redirect_enabled` (`httpsRedirect`), or support only `Https`.
    detect:
      op: and
      rules:
        - { op: is, path: event/protocols, value: Http, case sensitive: false }
        - { op: is, path: event/redirects_to_https, value: false }
    examples:
      terraform:
        template: |
          resource "azurerm_cdn_frontdoor_route" "example" {
            supported_protocols    = ["Http", "Https"]
            https_redirect_enabled = <?>
          }
        fail: 'false'
        pass: 'true'
      arm:
        type: Microsoft.Cdn/profiles/afdEndpoints/routes
        fail: '"supportedProtocols": ["Http", "Https"], "httpsRedirect": "Disabled"'
        pass: '"supportedProtocols": ["Http", "Https"], "httpsRedirect": "Enabled"'

  - id: azure-api-management-old-tls
    title: API Management allows SSL 3.0, TLS 1.0 or TLS 1.1
    resource_type: azure.apimanagement.service
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Turn the old protocols off for both clients and backends.
    detect:
      op: or
      rules:
        - { op: is, path: event/allows_ssl30, value: true }
        - { op: is, path: event/allows_tls10, value: true }
        - { op: is, path: event/allows_tls11, value: true }
    examples:
      terraform:
        type: azurerm_api_management
        fail:
          - 'security { frontend_tls10_enabled = true }'
          - 'security { enable_backend_ssl30 = true }'
        pass: ''
      arm:
        type: Microsoft.ApiManagement/service
        fail: '"customProperties": { "Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls11": "True" }'
        pass: '"customProperties": { "Microsoft.WindowsAzure.ApiManagement.Gateway.Security.Protocols.Tls11": "False" }'

  - id: azure-api-management-http
    title: API Management serves an API without TLS
    resource_type: azure.apimanagement.api
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Keep only `https` and `wss` in `protocols`. Subscription keys and tokens travel with every request.
    detect: { op: is, path: event/protocols, value: [http, ws], case sensitive: false }
    examples:
      terraform:
        type: azurerm_api_management_api
        fail: 'protocols = ["http", "https"]'
        pass: 'protocols = ["https"]'
      arm:
        type: Microsoft.ApiManagement/service/apis
        fail: '"protocols": ["http"]'
        pass: '"protocols": ["https"]'

  - id: azure-api-management-backend-unverified
    title: API Management does not check a backend's certificate
    resource_type: azure.apimanagement.backend
    severity: MEDIUM
    cwe: CWE-295
    remediation: >-
      Validate both the chain and the name. For a private authority, upload its certificate to the service.
    detect:
      op: or
      rules:
        - { op: is, path: event/validates_chain, value: false }
        - { op: is, path: event/validates_name, value: false }
    examples:
      terraform:
        type: azurerm_api_management_backend
        fail: 'tls { validate_certificate_chain = false }'
        pass: 'tls { validate_certificate_chain = true }'
      arm:
        type: Microsoft.ApiManagement/service/backends
        fail: '"tls": { "validateCertificateName": false }'
        pass: '"tls": { "validateCertificateName": true }'

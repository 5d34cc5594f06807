templates:
  - &terraform-rule |
    resource "azurerm_network_security_rule" "example" {
      direction = "Inbound"
      access    = "Allow"
      protocol  = "Tcp"
      <?>
    }
  - &arm-rule |
    { "contentVersion": "1.0.0.0", "resources": [{
      "type": "Microsoft.Network/networkSecurityGroups", "name": "main",
      "properties": { "securityRules": [{ "name": "in", "properties": {
        "direction": "Inbound", "access": "Allow", "protocol": "*", <?>
      } }] }
    }] }

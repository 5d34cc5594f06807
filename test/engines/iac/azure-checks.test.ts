import { expect, it } from 'vitest';
import { describeChecks, scanInfrastructure } from '../../support/checks.js';

const checks = describeChecks('azure');

it('shows each Azure check in both Terraform and ARM', () => {
  expect(checks.filter(({ examples }) => !examples.terraform || !examples.arm).map(({ id }) => id)).toEqual(
    [],
  );
});

it.each([
  [100, 0],
  [300, 1],
])('weighs a denial with priority %i against an allowance with 200', async (priority, count) => {
  const rule = (name, access, rank) => `resource "azurerm_network_security_rule" "${name}" {
    network_security_group_name = azurerm_network_security_group.main.name
    direction                   = "Inbound"
    access                      = "${access}"
    priority                    = ${rank}
    protocol                    = "Tcp"
    source_address_prefix       = "*"
    destination_address_prefix  = "*"
    destination_port_range      = "22"
  }`;
  const group = 'resource "azurerm_network_security_group" "main" { name = var.name }';
  const text = [group, rule('open', 'Allow', 200), rule('shut', 'Deny', priority)].join('\n');
  expect((await scanInfrastructure({ 'main.tf': text })).findings).toHaveLength(count);
});

it("takes a role assignment without a scope to cover a subscription deployment's subscription", async () => {
  const properties = {
    roleDefinitionId: '/providers/x/roleDefinitions/8e3af657-a8ff-443c-a75c-2fe8c4bcb635',
  };
  const resources = [{ type: 'Microsoft.Authorization/roleAssignments', name: 'owner', properties }];
  const { findings } = await scanInfrastructure({
    'group.json': JSON.stringify({ $schema: 'deploymentTemplate.json#', resources }),
    'subscription.json': JSON.stringify({ $schema: 'subscriptionDeploymentTemplate.json#', resources }),
  });
  expect(findings.map(({ location }) => location.path)).toEqual(['subscription.json']);
});

it.each([
  ['2018-07-01', true],
  ['2023-05-01', false],
])('knows whether storage API %s leaves HTTP on', async (apiVersion, isOn) => {
  const resources = [{ type: 'Microsoft.Storage/storageAccounts', apiVersion, name: 'files' }];
  const { findings } = await scanInfrastructure({
    'a.json': JSON.stringify({ contentVersion: '1', resources }),
  });
  expect(findings.some(({ ruleId }) => ruleId === 'azure-storage-http-allowed')).toBe(isOn);
});

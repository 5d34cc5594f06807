import { where } from '../model/conditional.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, isOneOf, read, scalar, textOf, unknown } from '../model/sources.js';
import type { Value } from '../value.js';

/** The built-in roles that can grant access, by the ids that they have in every tenant. */
const ROLES = new Map([
  ['8e3af657-a8ff-443c-a75c-2fe8c4bcb635', 'Owner'],
  ['18d7d88d-d35e-4fb5-a5c3-7773c20a72d9', 'User Access Administrator'],
  ['f58310d9-a9f6-439a-9e8d-f62e7b41a168', 'Role Based Access Control Administrator'],
]);
const WIDE_SCOPE =
  /^(?:\/|\/subscriptions\/[^/]+\/?|\/providers\/Microsoft\.Management\/managementGroups\/[^/]+)$/i;
const WIDE_TYPES = /^(?:data\.)?azurerm_(?:subscription|management_group)$/;

/** All that is known of a text, or of the ids that it is made from. */
function spellingsOf(value: Value): string[] {
  if (value.kind === 'unknown') return [value.pattern ?? '', ...(value.references ?? [])];
  return [textOf(value) ?? ''];
}

function roleWithId(source: Source): Source {
  return (subject) => {
    const id = read(source, subject);
    if (!id) return undefined;
    const role = spellingsOf(id)
      .map((text) => ROLES.get(text.slice(-36).toLowerCase()))
      .find(Boolean);
    return role ? scalar(role, id.at) : id;
  };
}

/** Whether a scope is a whole subscription or more. */
function isWideScope(source: Source): Source {
  return (subject) => {
    const scope = read(source, subject);
    if (!scope) return undefined;
    const text = scope.kind === 'unknown' ? scope.pattern : textOf(scope);
    if (text !== undefined) return scalar(WIDE_SCOPE.test(text), scope.at);
    const targets = subject.referenced(scope);
    if (targets.length === 0) return unknown(scope.at);
    return scalar(
      targets.every(({ declaration }) => WIDE_TYPES.test(declaration.type)),
      scope.at,
    );
  };
}

export const GOVERNANCE: ResourceMapping[] = [
  {
    type: 'azure.authorization.role_definition',
    from: ['azurerm_role_definition', 'Microsoft.Authorization/roleDefinitions'],
    fields: {
      actions: [across('permissions', 'actions'), across('properties/permissions', 'actions')],
      not_actions: [across('permissions', 'not_actions'), across('properties/permissions', 'notActions')],
    },
  },
  {
    type: 'azure.authorization.role_assignment',
    from: ['azurerm_role_assignment', 'Microsoft.Authorization/roleAssignments'],
    fields: {
      role: [
        ['role_definition_name', roleWithId('role_definition_id')],
        roleWithId('properties/roleDefinitionId'),
      ],
      covers_subscription: [
        isWideScope('scope'),
        [isWideScope(['scope', 'properties/scope']), 'isAboveGroups'],
      ],
      condition: ['condition', 'properties/condition'],
    },
  },
  {
    type: 'azure.defender.plan',
    from: ['azurerm_security_center_subscription_pricing', 'Microsoft.Security/pricings'],
    fields: { tier: ['tier', 'properties/pricingTier'] },
  },
  {
    type: 'azure.defender.contact',
    from: ['azurerm_security_center_contact', 'Microsoft.Security/securityContacts'],
    fields: {
      notified: [
        'alert_notifications',
        isOneOf(
          ['properties/isEnabled', 'properties/alertNotifications/state', 'properties/alertNotifications'],
          'On',
          'true',
        ),
      ],
    },
  },
  {
    type: 'azure.monitor.log_profile',
    from: ['azurerm_monitor_log_profile', 'Microsoft.Insights/logProfiles'],
    fields: {
      categories: ['categories', 'properties/categories'],
      retention_days: [
        where('retention_policy/enabled', 'true', 'retention_policy/days'),
        where('properties/retentionPolicy/enabled', 'true', 'properties/retentionPolicy/days'),
        0,
      ],
    },
  },
];

import { expect, test } from 'vitest';
import { createAddressGuard } from '../../../src/platform/address-guard.js';

// Nothing here connects: the guard only judges addresses, and names are resolved by the test.
const resolving =
  (...addresses) =>
  async () =>
    addresses;

test.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '192.168.0.1',
  '169.254.1.1',
  '100.64.0.1',
  '::1',
  'fd00::1',
  'fe80::1',
  '::ffff:10.0.0.1',
  '::a00:1',
  '64:ff9b::a00:1',
])('a name that resolves to %s is refused', async (address) => {
  await expect(createAddressGuard('', resolving(address)).resolve('git.example')).rejects.toMatchObject({
    code: 'address_not_allowed',
  });
});

test("of a name's addresses, only the permitted ones are given", async () => {
  const guard = createAddressGuard(
    '10.1.0.0/16, fd00::/8',
    resolving('10.2.0.1', '10.1.0.1', '1.2.3.4', 'fd00::1', '127.0.0.1'),
  );
  expect(await guard.resolve('git.example')).toEqual(['10.1.0.1', '1.2.3.4', 'fd00::1']);
});

test('a listed name may resolve anywhere, but its subdomains may not', async () => {
  const guard = createAddressGuard('Git.Example', resolving('10.0.0.1'));
  expect(await guard.resolve('git.example.')).toEqual(['10.0.0.1']);
  await expect(guard.resolve('other.git.example')).rejects.toThrow('SCANFARM_ALLOW_HOSTS');
});

test('a mistyped entry is named', () => {
  expect(() => createAddressGuard('https://git.example')).toThrow('https://git.example is not a host');
});

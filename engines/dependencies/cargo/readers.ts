import type { Reader } from '../reader.js';
import { cargoLock } from './cargo-lock.js';
import { cargoToml } from './cargo-toml.js';

export const cargoReaders: Reader[] = [cargoLock, cargoToml];

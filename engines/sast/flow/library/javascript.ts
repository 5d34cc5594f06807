import type { LibraryTables } from './behaviour.js';

export const JAVASCRIPT: LibraryTables = {
  methods: {
    number: `length size byteLength charCodeAt codePointAt getTime toFixed toISOString lastIndexOf findIndex
      localeCompare`,
    boolean: 'startsWith endsWith some every isEmpty',
    same: 'valueOf',
    lookup: `findOne findById findByPk findAll findMany findFirst findUnique findOneBy findBy findOneOrFail
      findUniqueOrThrow findFirstOrThrow findAndCountAll findOrCreate findOneAndUpdate findByIdAndUpdate
      findOneAndDelete findByIdAndDelete countDocuments query aggregate where getItem getElementById
      querySelector querySelectorAll readFile readFileSync readdir readdirSync createReadStream stat statSync`,
    get: 'get at',
    keys: 'keys',
    values: 'values',
    entries: 'entries',
    extended: 'concat',
    push: 'push add',
    unshift: 'unshift',
    put: 'set',
    remove: 'pop delete',
    shift: 'shift',
    clear: 'clear',
    shuffle: 'sort reverse',
    absorb: 'splice fill append',
    each: 'forEach filter find findLast',
    transform: 'map flatMap',
    pipe: 'then',
    equals: 'equals',
    contains: 'includes has hasOwnProperty',
    position: 'indexOf',
    search: 'test exec',
    isSearchedBy: 'match',
  },
  functions: {
    number: `parseInt parseFloat Number BigInt Number.parseInt Number.parseFloat Math.floor Math.ceil Math.round
      Math.abs Math.min Math.max Math.trunc Date Date.parse _.toNumber _.toInteger validator.toInt`,
    boolean: 'Boolean Array.isArray',
    same: 'Object.freeze Object.seal Promise.resolve Promise.all',
    copy: 'Array.from structuredClone _.clone _.cloneDeep',
    format: 'util.format sprintf',
    regex: 'RegExp',
    exit: 'process.exit',
    get: '_.get Reflect.get',
    keys: 'Object.keys',
    values: 'Object.values',
    entries: 'Object.entries',
    put: '_.set Reflect.set',
    merge: 'Object.assign _.assign _.merge _.extend _.defaults',
    each: '_.each _.forEach _.filter _.find',
    transform: '_.map _.flatMap',
    contains: 'Object.hasOwn _.includes _.has',
    isPlain: `Number.isInteger Number.isFinite Number.isSafeInteger isFinite isUUID isUuid isNumeric isInt isAlpha
      isAlphanumeric isMongoId isValidObjectId validator.isUUID validator.isNumeric validator.isInt validator.isAlpha
      validator.isAlphanumeric validator.isHexadecimal validator.isMongoId validator.isIP net.isIP net.isIPv4
      uuid.validate`,
    isNotPlain: 'isNaN',
    list: 'Array.of',
  },
  collections: {
    list: 'Array ReadonlyArray',
    set: 'Set ReadonlySet WeakSet',
    map: 'Map ReadonlyMap WeakMap Record',
  },
  numberTypes: 'number bigint Date',
  booleanTypes: 'boolean',
};

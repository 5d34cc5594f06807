import type { LibraryTables } from './behaviour.js';

export const CSHARP: LibraryTables = {
  methods: {
    number: 'Length Count GetHashCode LastIndexOf CompareTo Ticks GetInt32 GetInt64',
    boolean: 'StartsWith EndsWith Any All HasValue',
    same: 'ConfigureAwait AsEnumerable AsReadOnly',
    copy: 'ToList ToArray Clone ToHashSet ToFrozenSet',
    lookup: `Find FindAsync FindByIdAsync FindByNameAsync FindByEmailAsync FirstOrDefaultAsync SingleOrDefaultAsync
      ExecuteReader ExecuteScalar Query QueryAsync FromSqlRaw GetSection GetConnectionString`,
    get: 'GetValueOrDefault ElementAt',
    first: 'First FirstOrDefault',
    last: 'Last LastOrDefault',
    keys: 'Keys',
    values: 'Values',
    push: 'Add Enqueue Push AddLast',
    unshift: 'AddFirst',
    insert: 'Insert',
    putIfAbsent: 'TryAdd GetOrAdd',
    remove: 'RemoveAt Remove Pop',
    shift: 'Dequeue',
    merge: 'AddRange UnionWith',
    clear: 'Clear',
    shuffle: 'Sort Reverse RemoveAll RemoveRange',
    write: 'Append AppendLine Write WriteLine',
    writeFormat: 'AppendFormat',
    absorb: 'AppendJoin Replace',
    fill: 'Read ReadAsync CopyTo CopyToAsync',
    each: 'ForEach Where',
    transform: 'Select SelectMany',
    pipe: 'ContinueWith',
    equals: 'Equals',
    contains: 'Contains ContainsKey',
    position: 'IndexOf',
    search: 'IsMatch Match',
  },
  functions: {
    number: `int.Parse long.Parse short.Parse double.Parse float.Parse decimal.Parse Int32.Parse Int64.Parse
      Double.Parse Decimal.Parse Convert.ToInt16 Convert.ToInt32 Convert.ToInt64 Convert.ToDouble Convert.ToDecimal
      Guid Guid.Parse DateTime.Parse Enum.Parse IPAddress.Parse Math.Abs Math.Min Math.Max`,
    boolean: 'bool.Parse Convert.ToBoolean string.IsNullOrEmpty string.IsNullOrWhiteSpace',
    same: 'Task.FromResult',
    format: 'string.Format String.Format',
    concatenate: 'string.Concat String.Concat',
    regex: 'Regex',
    exit: 'Environment.Exit',
    lookup: 'Environment.GetEnvironmentVariable File.ReadAllText File.ReadAllBytes File.OpenRead',
    shuffle: 'Array.Sort Array.Reverse',
    equals: 'string.Equals String.Equals',
    position: 'Array.IndexOf',
    isSearchedBy: 'Regex.IsMatch Regex.Match',
    isPlain: `int.TryParse long.TryParse double.TryParse decimal.TryParse bool.TryParse Int32.TryParse Int64.TryParse
      Guid.TryParse DateTime.TryParse Enum.TryParse IPAddress.TryParse`,
  },
  collections: {
    list: 'List IList IReadOnlyList ArrayList LinkedList Queue Stack',
    set: 'HashSet ISet SortedSet FrozenSet ICollection',
    map: 'Dictionary IDictionary IReadOnlyDictionary Hashtable ConcurrentDictionary SortedDictionary',
    builder: 'StringBuilder StringWriter',
  },
  numberTypes: `int uint long ulong short ushort float double decimal Int16 Int32 Int64 Double Decimal Guid DateTime
    DateTimeOffset DateOnly TimeSpan`,
  booleanTypes: 'bool Boolean',
};

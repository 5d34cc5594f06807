import type { LibraryTables } from './behaviour.js';

export const GO: LibraryTables = {
  methods: {
    number: 'Len Unix Size QueryInt ParamsInt GetInt GetInt64',
    boolean: 'IsZero IsDir GetBool',
    lookup: `Query QueryRow QueryContext QueryRowContext Where First Find FindOne Lookup Value WithContext`,
    get: 'Get Load',
    push: 'PushBack',
    unshift: 'PushFront',
    put: 'Set Store',
    clear: 'Reset',
    write: 'WriteString Write WriteByte WriteRune',
    absorb: 'Add ReadFrom',
    fill: `Decode Read Bind BindJSON BindQuery BindUri ShouldBind ShouldBindJSON ShouldBindQuery ShouldBindUri
      BodyParser QueryParser`,
    contains: 'Has',
    search: 'MatchString Match',
  },
  functions: {
    number: `len cap int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 strconv.Itoa
      strconv.FormatInt strconv.FormatUint strconv.FormatBool strings.Index strings.Count uuid.MustParse net.ParseIP
      cast.ToInt cast.ToInt64 cast.ToUint cast.ToUint64`,
    numberOrError: `strconv.Atoi strconv.ParseInt strconv.ParseUint strconv.ParseFloat strconv.ParseBool uuid.Parse
      uuid.FromString time.ParseDuration netip.ParseAddr`,
    boolean: 'strings.HasPrefix strings.HasSuffix strings.Contains strings.ContainsAny errors.Is',
    copy: 'slices.Clone maps.Clone',
    format: 'fmt.Sprintf',
    regex: 'regexp.MustCompile regexp.Compile',
    exit: 'panic os.Exit log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf',
    lookup: `os.Getenv os.ReadFile ioutil.ReadFile os.Open os.OpenFile os.Create os.Stat os.ReadDir context.WithValue
      context.WithTimeout context.WithCancel`,
    keys: 'maps.Keys',
    values: 'maps.Values',
    extended: 'append',
    remove: 'delete',
    merge: 'copy maps.Copy',
    clear: 'clear',
    shuffle: 'sort.Strings sort.Slice slices.Sort slices.Reverse',
    write: 'fmt.Fprint fmt.Fprintln io.WriteString io.Copy',
    writeFormat: 'fmt.Fprintf',
    fill: 'json.Unmarshal xml.Unmarshal yaml.Unmarshal io.ReadFull fmt.Sscan fmt.Sscanf mapstructure.Decode',
    equals: 'strings.EqualFold bytes.Equal',
    contains: 'slices.Contains lo.Contains',
    position: 'slices.Index',
    search: 'regexp.MatchString regexp.Match',
    isPlain: 'govalidator.IsAlphanumeric govalidator.IsNumeric govalidator.IsUUID',
  },
  collections: { list: 'slice', map: 'map', builder: 'Builder Buffer' },
  numberTypes:
    'int int8 int16 int32 int64 uint uint16 uint32 uint64 uintptr float32 float64 Time Duration UUID',
  booleanTypes: 'bool',
};

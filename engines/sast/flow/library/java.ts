import type { LibraryTables } from './behaviour.js';

export const JAVA: LibraryTables = {
  methods: {
    number: `length size hashCode lastIndexOf compareTo intValue longValue doubleValue ordinal count getInt getLong
      asInt asLong getSize getContentLength`,
    boolean:
      'startsWith endsWith isEmpty isBlank isPresent hasNext hasMoreElements exists anyMatch allMatch noneMatch',
    same: 'intern stream iterator toArray toList',
    copy: 'clone',
    format: 'formatted',
    concatenate: 'concat',
    lookup: `findById findOne findAll getOne getById getReferenceById executeQuery query queryForObject queryForList
      queryForMap queryForRowSet createQuery createNativeQuery prepareStatement prepareCall setParameter getProperty
      getAttribute getBean`,
    get: 'get getOrDefault elementAt',
    first: 'getFirst firstElement',
    last: 'getLast lastElement',
    keys: 'keySet',
    values: 'values',
    entries: 'entrySet',
    push: 'add addLast offer offerLast addElement',
    unshift: 'addFirst offerFirst',
    put: 'put set setProperty',
    putIfAbsent: 'putIfAbsent computeIfAbsent',
    remove: 'remove removeLast pollLast',
    shift: 'removeFirst poll pollFirst',
    merge: 'addAll putAll',
    clear: 'clear setLength',
    shuffle: 'sort removeIf removeAll retainAll pop',
    write: 'append write',
    absorb: 'insert replace push merge',
    fill: 'read readFully transferTo getChars',
    each: 'forEach filter ifPresent peek doOnNext subscribe',
    transform: 'map flatMap mapToObj',
    pipe: 'thenApply thenCompose thenAccept',
    equals: 'equals equalsIgnoreCase contentEquals',
    contains: 'contains containsKey',
    position: 'indexOf',
    searchWhole: 'matcher',
    isMatchedBy: 'matches',
  },
  functions: {
    number: `Integer.parseInt Integer.valueOf Integer.parseUnsignedInt Long.parseLong Long.valueOf Short.parseShort
      Double.parseDouble Double.valueOf Float.parseFloat Float.valueOf Integer Long BigDecimal BigInteger
      UUID.fromString LocalDate.parse LocalDateTime.parse Instant.parse NumberUtils.toInt NumberUtils.toLong
      Math.abs Math.min Math.max`,
    boolean: 'Boolean.parseBoolean Boolean.valueOf',
    same: `Objects.requireNonNull Collections.unmodifiableList Collections.unmodifiableSet Collections.unmodifiableMap
      Collections.synchronizedList Collections.synchronizedMap Arrays.stream`,
    copy: 'List.copyOf Set.copyOf Map.copyOf',
    format: 'String.format MessageFormat.format',
    regex: 'Pattern.compile',
    exit: 'System.exit',
    lookup: 'System.getenv System.getProperty Files.readString Files.readAllBytes Files.readAllLines',
    push: 'Collections.addAll',
    shuffle: 'Collections.sort Collections.shuffle Collections.reverse Collections.swap Arrays.sort',
    fill: 'BeanUtils.copyProperties IOUtils.copy',
    equals: 'Objects.equals StringUtils.equals StringUtils.equalsIgnoreCase',
    contains: 'ArrayUtils.contains',
    searchWhole: 'Pattern.matches',
    isPlain: 'StringUtils.isNumeric StringUtils.isAlpha StringUtils.isAlphanumeric NumberUtils.isDigits',
    list: 'List.of Arrays.asList Collections.singletonList ImmutableList.of Lists.newArrayList Stream.of',
    set: 'Set.of Collections.singleton ImmutableSet.of Sets.newHashSet',
    map: 'Map.of Collections.singletonMap ImmutableMap.of',
  },
  collections: {
    list: 'List ArrayList LinkedList Vector Stack Deque ArrayDeque Queue CopyOnWriteArrayList',
    set: 'Set HashSet LinkedHashSet TreeSet Collection',
    map: 'Map HashMap LinkedHashMap TreeMap Hashtable ConcurrentHashMap EnumMap',
    builder: 'StringBuilder StringBuffer StringWriter StringJoiner ByteArrayOutputStream',
  },
  numberTypes: `int long short float double Integer Long Short Float Double BigDecimal BigInteger UUID Date Instant
    LocalDate LocalDateTime OffsetDateTime ZonedDateTime Duration`,
  booleanTypes: 'boolean Boolean',
};

rules:
  - id: go-xxe
    languages: [go]
    severity: HIGH
    message: >-
      libxml2 is told to substitute entities or load DTDs, so a document can read local files and make
      requests.
    pattern-either:
      - pattern: parser.XMLParseNoEnt
      - pattern: parser.XMLParseDTDLoad
      - pattern: parser.XMLParseXInclude
      - pattern: xml.XML_PARSE_NOENT
      - pattern: xml.XML_PARSE_DTDLOAD
    metadata:
      title: XML parser expands external entities
      cwe: [CWE-611]
      confidence: HIGH
      remediation: Leave the option out, or use encoding/xml, which never loads external entities.
      examples:
        failing:
          - |
            package app

            func run() {
              parser.New(parser.XMLParseNoEnt).ParseString(text)
            }
        passing:
          - |
            package app

            func run() {
              parser.New(parser.XMLParseNoNet).ParseString(text)
            }

  - id: go-gob-from-request
    languages: [go]
    severity: MEDIUM
    message: >-
      encoding/gob is not hardened against hostile input, so a client can make it use a great deal of memory
      or build any registered type.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: gob.NewDecoder($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data is decoded with gob
      cwe: [CWE-502]
      confidence: MEDIUM
      remediation: Accept JSON or Protocol Buffers from clients, with a limit on size.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              gob.NewDecoder(r.Body).Decode(&state)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              json.NewDecoder(r.Body).Decode(&state)
            }

  - id: go-unsafe-reflection
    languages: [go]
    severity: HIGH
    message: >-
      A method is looked up by a name from the request, so a client can call any exported method of the
      value.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $VALUE.MethodByName($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data chooses a method
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Map the allowed names to functions.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              reflect.ValueOf(service).MethodByName(r.FormValue("action")).Call(nil)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              reflect.ValueOf(service).MethodByName("List").Call(nil)
            }

rules:
  - id: rust-unbounded-deserialization
    languages: [rust]
    severity: MEDIUM
    message: >-
      This decoder trusts the lengths or the layout in its input, so a client can exhaust memory or cause
      undefined behaviour.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: bincode::deserialize($SINK)
              - pattern: bincode::deserialize_from($SINK)
              - pattern: rkyv::archived_root($SINK)
              - pattern: rkyv::access_unchecked($SINK)
              - pattern: rkyv::from_bytes_unchecked($SINK)
              - pattern: serde_pickle::from_slice($SINK, ...)
              - pattern: serde_pickle::from_reader($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Request data is decoded with a format for trusted input
      cwe: [CWE-502]
      confidence: MEDIUM
      remediation: Set a limit with bincode's with_limit, use rkyv's checked access, or accept JSON.
      examples:
        failing:
          - |
            #[post("/state")]
            async fn restore(body: web::Bytes) {
              let state: State = bincode::deserialize_from(&body[..]).unwrap();
            }
        passing:
          - |
            #[post("/state")]
            async fn restore(body: web::Bytes) {
              let state: State = serde_json::from_slice(&body).unwrap();
            }

  - id: rust-xxe
    languages: [rust]
    severity: HIGH
    message: >-
      libxml2 is told to substitute entities or load DTDs, so a document can read local files and make
      requests.
    patterns:
      - pattern: $READ(..., <... $OPTION ...>)
      - metavariable-regex:
          metavariable: $READ
          regex: (\w+::)*xml(Ctxt)?(Read|UseOptions)
      - metavariable-regex:
          metavariable: $OPTION
          regex: '[\w:]*XML_PARSE_(NOENT|DTDLOAD)$'
    metadata:
      title: XML parser expands external entities
      cwe: [CWE-611]
      confidence: HIGH
      remediation: >-
        Leave the option out, or use quick-xml or roxmltree, which never load external entities.
      examples:
        failing:
          - |
            fn run() {
              unsafe { xmlReadMemory(text, length, url, encoding, XML_PARSE_NOENT) };
            }
        passing:
          - |
            fn run() {
              unsafe { xmlReadMemory(text, length, url, encoding, XML_PARSE_NONET) };
            }

  - id: rust-unchecked-memory-access
    languages: [rust]
    severity: HIGH
    message: >-
      A value from the request is an index or a length that nothing checks, so a client can read or write
      outside the buffer.
    mode: taint
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $VALUE.len(...)
          - pattern: $VALUE.min(...)
          - pattern: $VALUE.clamp(...)
      - patterns:
          - pattern-either:
              - pattern: $CHECKED > $LIMIT
              - pattern: $CHECKED >= $LIMIT
              - pattern: $CHECKED <= $LIMIT
              - pattern: $CHECKED < $LIMIT
          - focus-metavariable: $CHECKED
        by-side-effect: true
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $BUFFER.get_unchecked($SINK)
              - pattern: $BUFFER.get_unchecked_mut($SINK)
              - pattern: slice::from_raw_parts($POINTER, $SINK)
              - pattern: slice::from_raw_parts_mut($POINTER, $SINK)
              - pattern: std::slice::from_raw_parts($POINTER, $SINK)
              - pattern: std::slice::from_raw_parts_mut($POINTER, $SINK)
              - pattern: ptr::copy($FROM, $TO, $SINK)
              - pattern: ptr::copy_nonoverlapping($FROM, $TO, $SINK)
              - pattern: std::ptr::copy($FROM, $TO, $SINK)
              - pattern: std::ptr::copy_nonoverlapping($FROM, $TO, $SINK)
              - pattern: $BUFFER.as_ptr().add($SINK)
              - pattern: $BUFFER.as_ptr().offset($SINK)
              - pattern: $BUFFER.as_mut_ptr().add($SINK)
              - pattern: $BUFFER.as_mut_ptr().offset($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data in an unchecked memory access
      cwe: [CWE-125, CWE-787]
      confidence: MEDIUM
      remediation: Use get or ordinary slicing, which check bounds.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              unsafe { items.get_unchecked(query.position) }
            }
        passing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              items.get(query.position)
            }

rules:
  - id: python-unsafe-deserialization
    languages: [python]
    severity: CRITICAL
    message: Request data is unpickled, which lets the sender run any Python code.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern: pickle.dumps(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: pickle.loads($SINK, ...)
              - pattern: pickle.load($SINK, ...)
              - pattern: pickle.Unpickler($SINK, ...)
              - pattern: cPickle.loads($SINK, ...)
              - pattern: _pickle.loads($SINK, ...)
              - pattern: dill.loads($SINK, ...)
              - pattern: dill.load($SINK, ...)
              - pattern: cloudpickle.loads($SINK, ...)
              - pattern: marshal.loads($SINK, ...)
              - pattern: jsonpickle.decode($SINK, ...)
              - pattern: pandas.read_pickle($SINK, ...)
              - pattern: joblib.load($SINK, ...)
              - pattern: shelve.open($SINK, ...)
              - pattern: torch.load($SINK, ..., weights_only=False)
              - pattern: numpy.load($SINK, ..., allow_pickle=True)
              - pattern: yaml.full_load($SINK)
              - pattern: yaml.load($SINK, Loader=yaml.FullLoader)
          - focus-metavariable: $SINK
    metadata:
      title: Deserialization of request data
      cwe: [CWE-502]
      confidence: HIGH
      remediation: Exchange JSON. Never unpickle bytes that a client can supply.
      examples:
        failing:
          - |
            import pickle
            import base64
            from flask import request

            @app.route("/items")
            def items():
                pickle.loads(base64.b64decode(request.cookies["cart"]))
          - |
            import jsonpickle

            def items(request):
                jsonpickle.decode(request.body)
        passing:
          - |
            import pickle

            def copy():
                return pickle.loads(pickle.dumps(request.get_json()))
          - |
            import json
            from flask import request

            @app.route("/items")
            def items():
                json.loads(request.cookies["cart"])

  - id: python-pickle-load
    languages: [python]
    severity: MEDIUM
    message: Unpickling runs code that the data names. That is safe only if nobody else can write it.
    patterns:
      - pattern-either:
          - pattern: pickle.loads(...)
          - pattern: pickle.load(...)
          - pattern: dill.loads(...)
          - pattern: jsonpickle.decode(...)
      - pattern-not: pickle.loads(pickle.dumps(...))
    metadata:
      title: Data is unpickled
      cwe: [CWE-502]
      confidence: LOW
      remediation: Prefer JSON, or sign the bytes and check the signature first.
      examples:
        failing:
          - |
            import pickle

            def run(value):
                return pickle.loads(value)
        passing:
          - |
            import json

            def run(value):
                return json.loads(value)

  - id: python-unsafe-yaml
    languages: [python]
    severity: HIGH
    message: >-
      This loader builds the Python objects that a document names, so a hostile document can run code.
    pattern-either:
      - pattern: yaml.unsafe_load(...)
      - pattern: yaml.unsafe_load_all(...)
      - pattern: yaml.load($DOCUMENT, Loader=yaml.Loader)
      - pattern: yaml.load($DOCUMENT, Loader=yaml.UnsafeLoader)
      - pattern: yaml.load($DOCUMENT, Loader=yaml.CLoader)
      - pattern: yaml.load($DOCUMENT, yaml.Loader)
      - pattern: yaml.load($DOCUMENT, yaml.UnsafeLoader)
      - pattern: yaml.load($DOCUMENT, yaml.CLoader)
      - pattern: yaml.load_all($DOCUMENT, Loader=yaml.Loader)
      - pattern: yaml.load_all($DOCUMENT, Loader=yaml.UnsafeLoader)
      - pattern: yaml.load_all($DOCUMENT, Loader=yaml.CLoader)
      - pattern: yaml.load_all($DOCUMENT, yaml.Loader)
      - pattern: yaml.load_all($DOCUMENT, yaml.UnsafeLoader)
      - pattern: yaml.load_all($DOCUMENT, yaml.CLoader)
      - patterns:
          - pattern-either:
              - pattern: yaml.load($DOCUMENT)
              - pattern: yaml.load_all($DOCUMENT)
          - pattern-not-inside: |
              yaml = $PARSER(...)
              ...
    metadata:
      title: YAML is loaded with Python tags
      cwe: [CWE-502]
      confidence: MEDIUM
      remediation: Use yaml.safe_load.
      examples:
        failing:
          - |
            import yaml

            def run(value):
                return yaml.load(value, Loader=yaml.Loader)
        passing:
          - |
            import yaml

            def run(value):
                return yaml.load(value, Loader=yaml.SafeLoader)

  - id: python-xxe
    languages: [python]
    severity: HIGH
    message: >-
      External entities are on, so a document's DOCTYPE can read local files and make requests from the
      server.
    pattern-either:
      - pattern: $ETREE.XMLParser(..., resolve_entities=True, ...)
      - pattern: $ETREE.XMLParser(..., no_network=False, ...)
      - pattern: $ETREE.iterparse(..., resolve_entities=True, ...)
      - pattern: $ETREE.iterparse(..., no_network=False, ...)
      - pattern: XMLParser(..., resolve_entities=True, ...)
      - pattern: XMLParser(..., no_network=False, ...)
      - pattern: iterparse(..., resolve_entities=True, ...)
      - pattern: iterparse(..., no_network=False, ...)
      - patterns:
          - pattern: $PARSER.setFeature($FEATURE, True)
          - metavariable-regex:
              metavariable: $FEATURE
              regex: '.*feature_external_[gp]es'
    metadata:
      title: XML parser resolves external entities
      cwe: [CWE-611]
      confidence: HIGH
      remediation: Pass resolve_entities=False, or parse with defusedxml.
      examples:
        failing:
          - |
            from lxml import etree

            parser = etree.XMLParser(resolve_entities=True)
          - |
            parser.setFeature(feature_external_ges, True)
        passing:
          - |
            from lxml import etree

            parser = etree.XMLParser(resolve_entities=False)

  - id: python-untrusted-xml
    languages: [python]
    severity: MEDIUM
    message: >-
      Before version 5, lxml resolves external entities by default, so a document can read local files.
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
              - pattern: lxml.etree.fromstring($SINK)
              - pattern: lxml.etree.XML($SINK)
              - pattern: lxml.etree.parse($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request XML is parsed with lxml's defaults
      cwe: [CWE-611]
      confidence: MEDIUM
      remediation: Pass a parser made with resolve_entities=False, or use defusedxml.
      examples:
        failing:
          - |
            from flask import request
            from lxml import etree

            @app.route("/items")
            def items():
                etree.fromstring(request.data)
        passing:
          - |
            from flask import request
            from lxml import etree

            @app.route("/items")
            def items():
                etree.fromstring(request.data, etree.XMLParser(resolve_entities=False))

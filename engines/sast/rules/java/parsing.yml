rules:
  - id: java-unsafe-deserialization
    languages: [java]
    severity: CRITICAL
    message: >-
      Request data is turned into Java objects of the sender's choosing, which can run code through classes
      on the class path.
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
              - pattern: new ObjectInputStream($SINK)
              - pattern: new java.io.ObjectInputStream($SINK)
          - pattern-not-inside: |
              $TYPE $STREAM = new ObjectInputStream(...);
              ...
              $STREAM.setObjectInputFilter(...);
          - pattern-not-inside: |
              $TYPE $STREAM = new java.io.ObjectInputStream(...);
              ...
              $STREAM.setObjectInputFilter(...);
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new XMLDecoder($SINK, ...)
              - pattern: new java.beans.XMLDecoder($SINK, ...)
              - pattern: SerializationUtils.deserialize($SINK, ...)
              - pattern: new HessianInput($SINK, ...)
              - pattern: new Hessian2Input($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $READER.fromXML($SINK, ...)
              - pattern: $READER.readClassAndObject($SINK, ...)
          - pattern-not-inside: |
              $READER.allowTypes(...);
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new Yaml().load($SINK)
              - pattern: new Yaml().loadAll($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $YAML.load($SINK)
              - pattern: $YAML.loadAll($SINK)
          - pattern-inside: |
              Yaml $YAML = new Yaml();
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Deserialization of request data
      cwe: [CWE-502]
      confidence: HIGH
      remediation: >-
        Exchange JSON bound to fixed types. If native serialization must stay, allow-list its classes with
        an ObjectInputFilter.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                new ObjectInputStream(request.getInputStream()).readObject();
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                new XMLDecoder(request.getInputStream()).readObject();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new XStream().fromXML(input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new Yaml().load(input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new Yaml(new SafeConstructor(new LoaderOptions())).load(input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                mapper.readValue(input, Order.class);
              }
            }

  - id: java-unfiltered-object-stream
    languages: [java]
    severity: MEDIUM
    message: >-
      This stream builds any serializable class that its bytes name. That is safe only if nobody else can
      write them.
    patterns:
      - pattern-either:
          - pattern: new ObjectInputStream($BYTES)
          - pattern: new java.io.ObjectInputStream($BYTES)
      - pattern-not-inside: |
          $TYPE $STREAM = new ObjectInputStream(...);
          ...
          $STREAM.setObjectInputFilter(...);
      - pattern-not-inside: |
          $TYPE $STREAM = new java.io.ObjectInputStream(...);
          ...
          $STREAM.setObjectInputFilter(...);
    metadata:
      title: Object stream without a filter
      cwe: [CWE-502]
      confidence: LOW
      remediation: Set an ObjectInputFilter that allows only the expected classes.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                new ObjectInputStream(socket.getInputStream()).readObject();
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                ObjectInputStream in = new ObjectInputStream(bytes);
                in.setObjectInputFilter(filter);
              }
            }

  - id: java-polymorphic-deserialization
    languages: [java]
    severity: HIGH
    message: >-
      The deserializer lets a document name the class to build, which allows code execution when the
      document is not trusted.
    pattern-either:
      - patterns:
          - pattern: $MAPPER.enableDefaultTyping(...)
          - metavariable-regex:
              metavariable: $MAPPER
              regex: (?s)(?!.*SecurityJackson)
      - pattern: $MAPPER.activateDefaultTyping(LaissezFaireSubTypeValidator.instance, ...)
      - pattern: $CONFIG.setAutoTypeSupport(true)
      - pattern: $XSTREAM.addPermission(AnyTypePermission.ANY)
    metadata:
      title: Documents may name any class
      cwe: [CWE-502]
      confidence: MEDIUM
      remediation: >-
        Name the permitted subtypes, with @JsonSubTypes or a BasicPolymorphicTypeValidator, and leave
        automatic typing off.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                new ObjectMapper().enableDefaultTyping();
              }
            }
          - |
            class Service {
              void run() throws Exception {
                ParserConfig.getGlobalInstance().setAutoTypeSupport(true);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                xstream.addPermission(AnyTypePermission.ANY);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                SecurityJackson2Modules.enableDefaultTyping(mapper);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                mapper.activateDefaultTyping(BasicPolymorphicTypeValidator.builder().allowIfSubType("com.shop.").build());
              }
            }

  - id: java-xxe-parser
    languages: [java]
    severity: HIGH
    message: >-
      This parser keeps its defaults, so a document's DOCTYPE can read local files and make requests from
      the server.
    patterns:
      - pattern-either:
          - pattern: DocumentBuilderFactory.newInstance().newDocumentBuilder()
          - pattern: javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder()
          - pattern: SAXParserFactory.newInstance().newSAXParser()
          - pattern: javax.xml.parsers.SAXParserFactory.newInstance().newSAXParser()
          - pattern: new SAXReader().read(...)
          - pattern: new SAXBuilder().build(...)
          - patterns:
              - pattern-either:
                  - pattern: $FACTORY.newDocumentBuilder()
                  - pattern: $FACTORY.newSAXParser()
                  - pattern: $FACTORY.read(...)
                  - pattern: $FACTORY.build(...)
                  - pattern: $FACTORY.parse(...)
              - pattern-either:
                  - pattern-inside: |
                      $FACTORY = DocumentBuilderFactory.newInstance();
                      ...
                  - pattern-inside: |
                      $FACTORY = javax.xml.parsers.DocumentBuilderFactory.newInstance();
                      ...
                  - pattern-inside: |
                      $FACTORY = SAXParserFactory.newInstance();
                      ...
                  - pattern-inside: |
                      $FACTORY = javax.xml.parsers.SAXParserFactory.newInstance();
                      ...
                  - pattern-inside: |
                      $FACTORY = new SAXReader();
                      ...
                  - pattern-inside: |
                      $FACTORY = new SAXBuilder();
                      ...
                  - pattern-inside: |
                      $FACTORY = XMLReaderFactory.createXMLReader();
                      ...
              - pattern-not-inside: |
                  $FACTORY.setFeature("=~/.*disallow-doctype-decl/", true);
                  ...
              - pattern-not-inside: |
                  $FACTORY.setFeature("=~/.*external-general-entities/", false);
                  ...
              - pattern-not-inside: |
                  $FACTORY.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
                  ...
              - pattern-not-inside: |
                  $FACTORY.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
                  ...
              - pattern-not-inside: |
                  $FACTORY.setEntityResolver(...);
                  ...
              - pattern-not-inside: |
                  $HARDEN($FACTORY);
                  ...
      - pattern-not-inside: $BUILDER.newDocument()
      - pattern-not-inside: |
          $TYPE $BUILDER = $MAKER.newDocumentBuilder();
          ...
          $BUILDER.newDocument(...);
      - pattern-not-inside: |
          $TYPE $BUILDER = $MAKER.newDocumentBuilder();
          ...
          $BUILDER.setEntityResolver(...);
    metadata:
      title: XML parser resolves external entities
      cwe: [CWE-611]
      confidence: MEDIUM
      remediation: >-
        Set the feature http://apache.org/xml/features/disallow-doctype-decl to true before parsing.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
                factory.newDocumentBuilder().parse(stream);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                SAXParserFactory.newInstance().newSAXParser().parse(stream, handler);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                SAXReader reader = new SAXReader();
                reader.read(stream);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
                factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
                factory.newDocumentBuilder().parse(stream);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
              }
            }

  - id: java-xxe-stream-reader
    languages: [java]
    severity: HIGH
    message: This XMLInputFactory supports DTDs and external entities, so a document can read local files.
    pattern-either:
      - pattern: XMLInputFactory.newInstance().createXMLStreamReader(...)
      - pattern: javax.xml.stream.XMLInputFactory.newInstance().createXMLStreamReader(...)
      - pattern: XMLInputFactory.newInstance().createXMLEventReader(...)
      - pattern: javax.xml.stream.XMLInputFactory.newInstance().createXMLEventReader(...)
      - pattern: XMLInputFactory.newFactory().createXMLStreamReader(...)
      - pattern: javax.xml.stream.XMLInputFactory.newFactory().createXMLStreamReader(...)
      - pattern: XMLInputFactory.newFactory().createXMLEventReader(...)
      - pattern: javax.xml.stream.XMLInputFactory.newFactory().createXMLEventReader(...)
      - patterns:
          - pattern-either:
              - pattern: $FACTORY.createXMLStreamReader(...)
              - pattern: $FACTORY.createXMLEventReader(...)
          - pattern-either:
              - pattern-inside: |
                  $FACTORY = XMLInputFactory.newInstance();
                  ...
              - pattern-inside: |
                  $FACTORY = javax.xml.stream.XMLInputFactory.newInstance();
                  ...
              - pattern-inside: |
                  $FACTORY = XMLInputFactory.newFactory();
                  ...
              - pattern-inside: |
                  $FACTORY = javax.xml.stream.XMLInputFactory.newFactory();
                  ...
          - pattern-not-inside: |
              $FACTORY.setProperty($PROPERTY, false);
              ...
          - pattern-not-inside: |
              $FACTORY.setProperty($PROPERTY, Boolean.FALSE);
              ...
          - pattern-not-inside: |
              $FACTORY.setProperty($PROPERTY, "");
              ...
    metadata:
      title: StAX reader resolves external entities
      cwe: [CWE-611]
      confidence: MEDIUM
      remediation: Set XMLInputFactory.SUPPORT_DTD and IS_SUPPORTING_EXTERNAL_ENTITIES to false.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                XMLInputFactory factory = XMLInputFactory.newInstance();
                factory.createXMLStreamReader(stream);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                XMLInputFactory factory = XMLInputFactory.newInstance();
                factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
                factory.createXMLStreamReader(stream);
              }
            }

  - id: java-xxe-request
    languages: [java]
    severity: HIGH
    message: >-
      A Transformer, Validator or older JAXB Unmarshaller makes its own parser for a raw stream, and that
      parser resolves external entities.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $FACTORY.createXMLStreamReader(...)
          - pattern: $BUILDER.parse(...)
          - pattern: new SAXSource(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $READER.transform(new StreamSource($SINK), ...)
              - pattern: $READER.validate(new StreamSource($SINK), ...)
              - pattern: $READER.unmarshal($SINK, ...)
          - pattern-not-inside: |
              $FACTORY.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
              ...
          - pattern-not-inside: |
              $FACTORY.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
              ...
          - pattern-not-inside: |
              $FACTORY.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Request XML is read by a parser with its defaults
      cwe: [CWE-611]
      confidence: MEDIUM
      remediation: >-
        Set ACCESS_EXTERNAL_DTD to "" on the factory, or hand over a source from a parser that refuses
        DOCTYPEs.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                TransformerFactory.newInstance().newTransformer().transform(new StreamSource(request.getInputStream()), result);
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                context.createUnmarshaller().unmarshal(request.getInputStream());
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                context.createUnmarshaller().unmarshal(hardened.createXMLStreamReader(request.getInputStream()));
              }
            }

  - id: java-xslt-injection
    languages: [java]
    severity: CRITICAL
    message: A client supplies an XSLT stylesheet, which can read files and call Java methods.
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
              - pattern: $FACTORY.newTransformer($SINK)
              - pattern: $FACTORY.newTemplates($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Stylesheet comes from the request
      cwe: [CWE-91]
      confidence: HIGH
      remediation: Use only stylesheets that you ship, and enable FEATURE_SECURE_PROCESSING.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                factory.newTransformer(new StreamSource(request.getInputStream()));
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                factory.newTransformer(new StreamSource("report.xsl"));
              }
            }

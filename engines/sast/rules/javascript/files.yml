rules:
  - id: js-path-traversal
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Request data becomes part of a file path, so a client can use ../ to reach files outside the intended
      folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *safe-path
      - *contained-path
      - pattern-either:
          - pattern: req.file.path
          - pattern: req.file.filename
      - patterns:
          - pattern-either:
              - pattern: $FILE.tempFilePath
              - pattern: $FILE.filepath
          - metavariable-regex:
              metavariable: $FILE
              regex: (?s)(?!.*(query|body|params)$)
      - *harmless
      - *stored
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.sendFile($SINK, ...)
              - pattern: $RESPONSE.sendfile($SINK, ...)
              - pattern: $RESPONSE.download($SINK, ...)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (res|resp|response|outgoing|\w)\b
          - pattern-not-inside: '$RESPONSE.$SEND(..., { root: $ROOT }, ...)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $UPLOAD.mv($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only path.basename of the value, or resolve the path and check that it starts with the base
        folder.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              fs.readFile(path.join(folder, req.query.name), done);
            });
          - |
            app.post('/items', async (req, res) => {
              res.sendFile(path.resolve('public', req.params.name));
            });
          - |
            export const serve = ({ params, query }: Request, res: Response) => {
              res.sendFile(path.resolve('public', params.name));
            };
          - |
            import { readFile } from 'node:fs/promises';
            app.post('/items', async (req, res) => {
              await readFile('/srv/files/' + req.query.name);
            });
        passing:
          - |
            app.get('/notes', (req, res) => {
              fs.readFileSync(`${path.parse(req.query.file).name}.txt`);
            });
          - |
            app.post('/items', async (req, res) => {
              fs.readFile(path.join(folder, path.basename(req.query.name)), done);
            });
          - |
            app.post('/items', async (req, res) => {
              res.sendFile(req.params.name, { root: folder });
            });
          - |
            app.post('/items', async (req, res) => {
              const file = path.resolve(folder, req.query.name);
              if (!file.startsWith(folder + path.sep)) return res.sendStatus(400);
              res.sendFile(file);
            });

  - id: js-zip-slip
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      An entry's name becomes a file path unchecked, so an archive with ../ in a name can overwrite files
      outside the target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern: $ENTRY.entryName
      - patterns:
          - pattern-either:
              - pattern: $ENTRY.path
              - pattern: $ENTRY.name
          - pattern-inside: $ARCHIVE.on('entry', function ($ENTRY, ...) { ... })
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - *file-access
    metadata:
      title: Archive entry is written where its name says
      cwe: [CWE-22]
      confidence: MEDIUM
      remediation: Resolve the destination and check that it starts with the target folder before writing.
      examples:
        failing:
          - |
            archive.on('entry', (entry) => {
              entry.pipe(fs.createWriteStream(path.join(target, entry.path)));
            });
        passing:
          - |
            archive.on('entry', (entry) => {
              entry.pipe(fs.createWriteStream(path.join(target, path.basename(entry.path))));
            });

  - id: js-unsafe-deserialization
    languages: [javascript, typescript]
    severity: CRITICAL
    message: >-
      Request data is given to a deserializer that rebuilds functions, so a client can run code on the
      server.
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
              - pattern: $LIBRARY.unserialize($SINK, ...)
              - pattern: unserialize($SINK, ...)
              - pattern: funcster.deepDeserialize($SINK, ...)
              - pattern: cryo.parse($SINK, ...)
              - pattern: '$YAML.load($SINK, { schema: $YAML.DEFAULT_FULL_SCHEMA })'
          - focus-metavariable: $SINK
    metadata:
      title: Deserialization that runs code
      cwe: [CWE-502]
      confidence: HIGH
      remediation: Use JSON.parse.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              serialize.unserialize(Buffer.from(req.cookies.profile, 'base64').toString());
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              JSON.parse(req.cookies.profile);
            });

  - id: js-xxe
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Entity substitution is on, so a document's DOCTYPE can read local files and make requests from the
      server.
    pattern-either:
      - pattern: '$LIBRARY.parseXml($XML, { noent: true })'
      - pattern: '$LIBRARY.parseXml($XML, { dtdload: true })'
      - pattern: '$LIBRARY.parseXml($XML, { replaceEntities: true })'
      - pattern: '$LIBRARY.parseXmlString($XML, { noent: true })'
      - pattern: '$LIBRARY.parseXmlString($XML, { dtdload: true })'
      - pattern: '$LIBRARY.parseXmlString($XML, { replaceEntities: true })'
      - pattern: '$LIBRARY.parseXmlAsync($XML, { noent: true })'
      - pattern: '$LIBRARY.parseXmlAsync($XML, { dtdload: true })'
      - pattern: '$LIBRARY.parseXmlAsync($XML, { replaceEntities: true })'
      - pattern: 'parseXml($XML, { noent: true })'
      - pattern: 'parseXml($XML, { dtdload: true })'
      - pattern: 'parseXml($XML, { replaceEntities: true })'
      - pattern: 'parseXmlString($XML, { noent: true })'
      - pattern: 'parseXmlString($XML, { dtdload: true })'
      - pattern: 'parseXmlString($XML, { replaceEntities: true })'
      - pattern: 'parseXmlAsync($XML, { noent: true })'
      - pattern: 'parseXmlAsync($XML, { dtdload: true })'
      - pattern: 'parseXmlAsync($XML, { replaceEntities: true })'
    metadata:
      title: XML parser resolves external entities
      cwe: [CWE-611]
      confidence: HIGH
      remediation: Remove noent and dtdload from the options.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              libxmljs.parseXml(req.body.xml, { noent: true });
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              libxmljs.parseXml(req.body.xml, { noblanks: true });
            });

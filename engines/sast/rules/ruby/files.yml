rules:
  - id: ruby-path-traversal
    languages: [ruby]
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
      - *harmless
      - *stored
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: send_file($SINK, ...)
              - pattern: Rails.root.join(..., $SINK, ...).read
              - pattern: Rails.root.join(..., $SINK, ...).write(...)
              - pattern: Rails.root.join(..., $SINK, ...).delete
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only File.basename of the value, or expand the path and check that it starts with the base
        folder.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                send_file Rails.root.join("files", params[:name])
              end
            end
          - |
            get '/items' do
              File.read("/srv/files/#{params['name']}")
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                send_file Rails.root.join("files", File.basename(params[:name]))
              end
            end

  - id: ruby-zip-slip
    languages: [ruby]
    severity: HIGH
    message: >-
      An entry's name becomes a file path unchecked, so an archive with ../ in a name can overwrite files
      outside the target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern-either:
          - pattern: entry.name
          - pattern: entry.full_name
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: File.open($SINK, ...)
              - pattern: File.write($SINK, ...)
              - pattern: File.binwrite($SINK, ...)
              - pattern: entry.extract($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Archive entry is written where its name says
      cwe: [CWE-22]
      confidence: MEDIUM
      remediation: Expand the destination and check that it starts with the target folder before writing.
      examples:
        failing:
          - |
            def run(value)
              value.each { |entry| File.binwrite(File.join(target, entry.full_name), entry.read) }
            end
        passing:
          - |
            def run(value)
              value.each { |entry| File.binwrite(File.join(target, File.basename(entry.full_name)), entry.read) }
            end

  - id: ruby-unsafe-deserialization
    languages: [ruby]
    severity: CRITICAL
    message: >-
      Request data is turned into Ruby objects of the sender's choosing, which can run code on the server.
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
              - pattern: Marshal.load($SINK, ...)
              - pattern: Marshal.restore($SINK, ...)
              - pattern: YAML.load($SINK, ...)
              - pattern: YAML.unsafe_load($SINK, ...)
              - pattern: YAML.load_stream($SINK, ...)
              - pattern: Psych.load($SINK, ...)
              - pattern: Psych.unsafe_load($SINK, ...)
              - pattern: Oj.object_load($SINK, ...)
              - pattern: JSON.unsafe_load($SINK, ...)
              - pattern: Oj.load($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Deserialization of request data
      cwe: [CWE-502]
      confidence: HIGH
      remediation: Use JSON.parse or YAML.safe_load.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                Marshal.load(Base64.decode64(cookies[:cart]))
              end
            end
          - |
            get '/items' do
              YAML.unsafe_load(request.body.read)
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                YAML.safe_load(params[:document])
              end
            end

  - id: ruby-xxe
    languages: [ruby]
    severity: HIGH
    message: Entity substitution is on, so a document's DOCTYPE can read local files.
    pattern-either:
      - pattern: $CONFIG.noent
      - pattern: $CONFIG.dtdload
      - pattern: Nokogiri::XML::ParseOptions::NOENT
      - pattern: Nokogiri::XML::ParseOptions::DTDLOAD
      - pattern: $PARSER.replace_entities = true
      - pattern: $PARSER.default_substitute_entities = true
    metadata:
      title: XML parser resolves external entities
      cwe: [CWE-611]
      confidence: HIGH
      remediation: Keep the parser's defaults, without noent and dtdload.
      examples:
        failing:
          - |
            def run(value)
              Nokogiri::XML(value) { |config| config.noent }
            end
        passing:
          - |
            def run(value)
              Nokogiri::XML(value) { |config| config.nonet }
            end

# Formulas that the rule files of this folder share.
shared:
  # What a client controls: Rails, Sinatra, Grape and Rack.
  request: &request
    pattern-either:
      - pattern: params[...]
      - pattern: params.fetch(...)
      - pattern: params.dig(...)
      - pattern: params.require(...)
      - pattern: params.permit(...)
      - pattern: params.expect(...)
      - pattern: params.to_unsafe_h(...)
      - pattern: cookies[...]
      - pattern: request.params
      - pattern: request.query_parameters
      - pattern: request.request_parameters
      - pattern: request.headers
      - pattern: request.cookies
      - pattern: request.body
      - pattern: request.raw_post
      - pattern: request.query_string
      - pattern: request.referer
      - pattern: request.referrer
      - pattern: request.user_agent
      - pattern: request.fullpath
      - pattern: request.path_info
      - pattern: request.original_url
      - pattern: request.GET
      - pattern: request.POST
      - patterns:
          - pattern-either:
              - pattern: |
                  get $PATH do |$SOURCE|
                    ...
                  end
              - pattern: |
                  post $PATH do |$SOURCE|
                    ...
                  end
              - pattern: |
                  put $PATH do |$SOURCE|
                    ...
                  end
              - pattern: |
                  patch $PATH do |$SOURCE|
                    ...
                  end
              - pattern: |
                  delete $PATH do |$SOURCE|
                    ...
                  end
          - focus-metavariable: $SOURCE
      - pattern: request.env["=~/HTTP_.*/"]

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: $VALUE.id
      - pattern: $VALUE.table_name
      - pattern: $VALUE.index(...)
      - pattern: $VALUE.to_i
      - pattern: $VALUE.to_f
      - pattern: $VALUE.to_d
      - pattern: $VALUE.to_date
      - pattern: $VALUE.to_time
      - pattern: Integer(...)
      - pattern: Float(...)
      - pattern: Date.parse(...)
      - pattern: Time.parse(...)
      - pattern: $DIGEST.hexdigest(...)
      - pattern: $VALUE.presence_in(...)

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    pattern-either:
      - pattern: $MODEL.find(...)
      - pattern: $MODEL.find_by(...)
      - pattern: $MODEL.find_by!(...)
      - pattern: $MODEL.find_by_id(...)
      - pattern: $MODEL.find_or_create_by(...)
      - pattern: $MODEL.find_or_initialize_by(...)
    exact: true

  safe-path: &safe-path
    pattern-either:
      - pattern: File.basename(...)
      - pattern: File.extname(...)
      - pattern: sanitize_filename(...)
      - pattern: ActiveStorage::Filename.new(...)
      - pattern: $UPLOAD.tempfile
      - pattern: $UPLOAD.path
      - pattern: $UPLOAD[:tempfile]

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    patterns:
      - pattern-either:
          - pattern: $CHECKED.start_with?(...)
          - pattern: $CHECKED.to_s.start_with?(...)
          - pattern: File.expand_path($CHECKED).start_with?(...)
          - pattern: $CHECKED.include?("..")
      - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    patterns:
      - pattern-either:
          - pattern: File.read($SINK, ...)
          - pattern: File.binread($SINK, ...)
          - pattern: File.readlines($SINK, ...)
          - pattern: File.foreach($SINK, ...)
          - pattern: File.write($SINK, ...)
          - pattern: File.binwrite($SINK, ...)
          - pattern: File.open($SINK, ...)
          - pattern: File.new($SINK, ...)
          - pattern: File.delete($SINK, ...)
          - pattern: File.unlink($SINK, ...)
          - pattern: File.rename($SINK, ...)
          - pattern: IO.read($SINK, ...)
          - pattern: IO.binread($SINK, ...)
          - pattern: IO.readlines($SINK, ...)
          - pattern: IO.foreach($SINK, ...)
          - pattern: IO.write($SINK, ...)
          - pattern: IO.binwrite($SINK, ...)
          - pattern: IO.open($SINK, ...)
          - pattern: IO.new($SINK, ...)
          - pattern: IO.delete($SINK, ...)
          - pattern: IO.unlink($SINK, ...)
          - pattern: IO.rename($SINK, ...)
          - pattern: FileUtils.rm(..., $SINK, ...)
          - pattern: FileUtils.rm_f(..., $SINK, ...)
          - pattern: FileUtils.rm_r(..., $SINK, ...)
          - pattern: FileUtils.rm_rf(..., $SINK, ...)
          - pattern: FileUtils.cp(..., $SINK, ...)
          - pattern: FileUtils.cp_r(..., $SINK, ...)
          - pattern: FileUtils.mv(..., $SINK, ...)
          - pattern: FileUtils.mkdir_p(..., $SINK, ...)
          - pattern: FileUtils.touch(..., $SINK, ...)
          - pattern: Dir.glob($SINK, ...)
          - pattern: Dir.entries($SINK, ...)
          - pattern: Dir.children($SINK, ...)
          - pattern: Dir.mkdir($SINK, ...)
      - focus-metavariable: $SINK

  # A URL that passed a check of its host.
  url-check: &url-check
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED)
              - pattern: $OWNER.$CHECK($CHECKED)
          - metavariable-regex:
              metavariable: $CHECK
              regex: '\w*(safe|allowed|local|trusted|valid|internal)\w*[?!]$'
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $ALLOWED.include?($CHECKED.host)
              - pattern: $ALLOWED.include?(URI.parse($CHECKED).host)
              - pattern: $ALLOWED.include?(URI($CHECKED).host)
              - pattern: $CHECKED.host == $EXPECTED
              - pattern: $CHECKED.host != $EXPECTED
              - pattern: URI.parse($CHECKED).host == $EXPECTED
              - pattern: URI.parse($CHECKED).host != $EXPECTED
              - pattern: URI($CHECKED).host == $EXPECTED
              - pattern: URI($CHECKED).host != $EXPECTED
          - focus-metavariable: $CHECKED
    by-side-effect: true

  # Code whose names show that it makes a credential.
  security-context: &security-context
    patterns:
      - pattern-either:
          - pattern-inside: |
              def $LABEL(...)
                ...
              end
          - pattern-inside: $LABEL = $ASSIGNED
      - metavariable-regex:
          metavariable: $LABEL
          regex: (?i).*(token(?!iz)|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|encryption|private|aes)_?(key|pin|iv)(?![a-z]))

  # Code whose names show that a digest only identifies content.
  checksum-context: &checksum-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: |
                  def $LABEL(...)
                    ...
                  end
              - pattern-inside: $LABEL = $ASSIGNED
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?is)(?!.*(passw|secret|token(?!_?bucket)))
      - patterns:
          - pattern-inside: |
              def $FUNCTION(...)
                $...BODY
              end
          - metavariable-regex:
              metavariable: $...BODY
              regex: (?is)(?!.*(passw|secret|token|sign(ature|ed|ing)?\b)).*(checksum|\betag|cache|gravatar|fingerprint|thumbprint|content.?md5|websocket|bucket|mtime|file_?name|read_?file|new guid)

  # A branch that runs only where the operator has asked for no verification.
  opted-out: &opted-out
    patterns:
      - pattern-either:
          - pattern-inside: |
              if $SETTING
                ...
              end
          - pattern-inside: '$SETTING ? $CHOSEN : $OTHERWISE'
          - pattern-inside: |
              unless $SETTING
                ...
              end
      - metavariable-regex:
          metavariable: $SETTING
          regex: (?is).*(verif|insecure|ignore|skip|trust|self.?signed|unauthorized|unsafe|invalid|validat|strict|check.?cert|ssl.*force)

  # A controller whose callers present a key or a signature, not a cookie.
  keyed-controller: &keyed-controller
    patterns:
      - pattern-inside: |
          class $CONTROLLER < $BASE
            ...
            before_action($FILTER, ...)
            ...
          end
      - metavariable-regex:
          metavariable: $FILTER
          regex: '.*(key|credential|signature|api|bearer)'

  # A method that goes on only with subclasses of a class that it names.
  ancestry-checked: &ancestry-checked
    patterns:
      - pattern-inside: |
          def $FUNCTION(...)
            $...BODY
          end
      - metavariable-regex:
          metavariable: $...BODY
          regex: (?s).*(if|unless|&&) [a-z_]+ <=? [A-Z]+[a-z]

rules:
  - id: ruby-xss
    languages: [ruby]
    severity: HIGH
    message: >-
      Request data is marked as safe HTML or sent without escaping, so a crafted link can run script in a
      visitor's browser.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: h(...)
          - pattern: html_escape(...)
          - pattern: escape_html(...)
          - pattern: escapeHTML(...)
          - pattern: sanitize(...)
          - pattern: strip_tags(...)
          - pattern: content_tag(...)
          - pattern: link_to(...)
          - pattern: escape(...)
          - pattern: url_encode(...)
          - pattern: $OWNER.h(...)
          - pattern: $OWNER.html_escape(...)
          - pattern: $OWNER.escape_html(...)
          - pattern: $OWNER.escapeHTML(...)
          - pattern: $OWNER.sanitize(...)
          - pattern: $OWNER.strip_tags(...)
          - pattern: $OWNER.content_tag(...)
          - pattern: $OWNER.link_to(...)
          - pattern: $OWNER.escape(...)
          - pattern: $OWNER.url_encode(...)
          - pattern: $VALUE.to_json
      - patterns:
          - pattern: $TAG(...)
          - metavariable-regex:
              metavariable: $TAG
              regex: (\w+_tag|options_for\w+|link_to\w*|render\w+|safe_join)$
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $SINK.html_safe
              - pattern: raw($SINK)
              - pattern: safe_concat($SINK)
              - pattern: 'render(..., text: $SINK, ...)'
              - pattern: 'render(body: $SINK, content_type: "text/html")'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: |
                  get $PATH do
                    ...
                    $SINK
                  end
              - pattern: |
                  post $PATH do
                    ...
                    $SINK
                  end
          - metavariable-regex:
              metavariable: $SINK
              regex: ("[^"]*#\{|["'].*\+|params\[|<<)
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Let the view escape the value, or wrap it in ERB::Util.html_escape.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                render html: "<p>#{params[:name]}</p>".html_safe
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                @greeting = raw(params[:name])
              end
            end
          - |
            get '/items' do
              "<h1>Hello #{params['name']}</h1>"
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                render html: "<p>#{ERB::Util.html_escape(params[:name])}</p>".html_safe
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                @field = text_field_tag("name", params[:name]).html_safe
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                render plain: params[:name]
              end
            end

  - id: ruby-open-redirect
    languages: [ruby]
    severity: MEDIUM
    message: A client chooses where the response redirects, so a link to this site can lead to any other.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-check
      - patterns:
          - pattern-either:
              - pattern: $ROUTE(...)
              - pattern: $OWNER.$ROUTE(...)
          - metavariable-regex:
              metavariable: $ROUTE
              regex: (\w+_(path|url)|url_from|url_for|escape|encode_www_form\w*)$
      - pattern-either:
          - pattern: URI.parse(...).path
          - pattern: request.referer
          - pattern: request.referrer
          - pattern: request.fullpath
          - pattern: request.original_url
      - patterns:
          - pattern: $PARSED.path
          - metavariable-regex:
              metavariable: $PARSED
              regex: '@?\w*ur[il]$'
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: redirect_to($SINK, ...)
              - pattern: redirect($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(\w+:|\{))
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(["']|.*(params|cookies|request|ur[li]|path|target|dest|next|return|redirect|location|back|link|\bto\b))
          - pattern-not-inside: 'redirect_to(..., allow_other_host: false, ...)'
          - focus-metavariable: $SINK
    metadata:
      title: Open redirect
      cwe: [CWE-601]
      confidence: MEDIUM
      safe-after-fixed-host: true
      remediation: 'Pass the target through url_from, or set allow_other_host: false.'
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                redirect_to params[:next]
              end
            end
          - |
            get '/items' do
              redirect params['next']
            end
        passing:
          - |
            def leave
              uri = Addressable::URI.parse(params[:back])
              redirect_to "#{Shop::HOME}#{uri.path}"
            end
          - |
            class ItemsController < ApplicationController
              def show
                item = Item.where(name: params[:name]).first
                redirect_to item
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                redirect_to search_path(q: params[:q])
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                redirect_to params[:next], allow_other_host: false
              end
            end

  - id: ruby-ssrf
    languages: [ruby]
    severity: HIGH
    message: >-
      A client chooses the address that the server connects to, and so can reach internal services and cloud
      metadata.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-check
      - pattern-either:
          - pattern: CGI.escape(...)
          - pattern: ERB::Util.url_encode(...)
          - pattern: URI.encode_www_form(...)
          - pattern: URI.encode_www_form_component(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Net::HTTP.get($SINK, ...)
              - pattern: Net::HTTP.get_response($SINK, ...)
              - pattern: Net::HTTP.post($SINK, ...)
              - pattern: Net::HTTP.post_form($SINK, ...)
              - pattern: Net::HTTP.start($SINK, ...)
              - pattern: Net::HTTP.new($SINK, ...)
              - pattern: HTTParty.get($SINK, ...)
              - pattern: HTTParty.post($SINK, ...)
              - pattern: HTTParty.put($SINK, ...)
              - pattern: HTTParty.delete($SINK, ...)
              - pattern: HTTParty.head($SINK, ...)
              - pattern: Faraday.get($SINK, ...)
              - pattern: Faraday.post($SINK, ...)
              - pattern: Faraday.put($SINK, ...)
              - pattern: Faraday.delete($SINK, ...)
              - pattern: Faraday.head($SINK, ...)
              - pattern: RestClient.get($SINK, ...)
              - pattern: RestClient.post($SINK, ...)
              - pattern: RestClient.put($SINK, ...)
              - pattern: RestClient.delete($SINK, ...)
              - pattern: RestClient.head($SINK, ...)
              - pattern: HTTP.get($SINK, ...)
              - pattern: HTTP.post($SINK, ...)
              - pattern: HTTP.put($SINK, ...)
              - pattern: HTTP.delete($SINK, ...)
              - pattern: HTTP.head($SINK, ...)
              - pattern: Excon.get($SINK, ...)
              - pattern: Excon.post($SINK, ...)
              - pattern: Excon.put($SINK, ...)
              - pattern: Excon.delete($SINK, ...)
              - pattern: Excon.head($SINK, ...)
              - pattern: Typhoeus.get($SINK, ...)
              - pattern: Typhoeus.post($SINK, ...)
              - pattern: Typhoeus.put($SINK, ...)
              - pattern: Typhoeus.delete($SINK, ...)
              - pattern: Typhoeus.head($SINK, ...)
              - pattern: HTTPX.get($SINK, ...)
              - pattern: HTTPX.post($SINK, ...)
              - pattern: HTTPX.put($SINK, ...)
              - pattern: HTTPX.delete($SINK, ...)
              - pattern: HTTPX.head($SINK, ...)
              - pattern: URI.open($SINK, ...)
              - pattern: OpenURI.open_uri($SINK, ...)
              - pattern: TCPSocket.new($SINK, ...)
              - pattern: Down.download($SINK, ...)
              - pattern: 'Faraday.new(url: $SINK, ...)'
          - focus-metavariable: $SINK
    metadata:
      title: Server-side request forgery
      cwe: [CWE-918]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Keep the scheme and host constant, or check the parsed host against an allow-list and do not follow
        redirects.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                Net::HTTP.get(URI(params[:url]))
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                URI.open(params[:url]).read
              end
            end
          - |
            get '/items' do
              HTTParty.get(params['url'])
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                HTTParty.get("https://api.example.com/search", query: { q: params[:q] })
              end
            end

  - id: ruby-dynamic-render
    languages: [ruby]
    severity: HIGH
    message: A client names what is rendered, and can reach other views or files on the server.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *safe-path
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: 'render(..., file: $SINK, ...)'
              - pattern: 'render(..., template: $SINK, ...)'
              - pattern: 'render(..., partial: $SINK, ...)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern: render($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (params\[|"[^"]*"$)
          - focus-metavariable: $SINK
    metadata:
      title: Request chooses the template or file to render
      cwe: [CWE-22]
      confidence: MEDIUM
      remediation: Check the name against a fixed list first.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                render file: params[:page]
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                render partial: "item", locals: { name: params[:name] }
              end
            end

  - id: ruby-session-trust-boundary
    languages: [ruby]
    severity: MEDIUM
    message: >-
      A user id or role is copied from the request into the session, where later code will trust it.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern: params[...]
    pattern-sanitizers:
      - pattern: $RECORD.id
      - patterns:
          - pattern: $MODEL.$LOOKUP(...)
          - metavariable-regex:
              metavariable: $LOOKUP
              regex: (find|authenticate|where|new|create|from_)
    pattern-sinks:
      - patterns:
          - pattern: session[$KEY] = $SINK
          - metavariable-regex:
              metavariable: $KEY
              regex: '.*(role|admin|permission|user_id)'
          - focus-metavariable: $SINK
    metadata:
      title: Identity or privilege in the session comes from the request
      cwe: [CWE-501]
      confidence: MEDIUM
      remediation: Read it from the record of the user who has just authenticated.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                session[:role] = params[:role]
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                session[:locale] = params[:locale]
              end
            end

  - id: ruby-csrf-disabled
    languages: [ruby]
    severity: MEDIUM
    message: The CSRF check is off here, so another site can submit requests with a visitor's cookies.
    paths:
      exclude:
        - api
        - test.rb
        - '*hook*'
        - '*callback*'
        - '*saml*'
        - '*oauth*'
    patterns:
      - pattern-either:
          - pattern: skip_before_action(:verify_authenticity_token, ...)
          - pattern: skip_before_filter(:verify_authenticity_token, ...)
          - pattern: skip_forgery_protection
          - pattern: $CONFIG.allow_forgery_protection = false
          - pattern: disable(:protection)
      - pattern-not-inside: *keyed-controller
    metadata:
      title: CSRF protection is switched off
      cwe: [CWE-352]
      confidence: MEDIUM
      remediation: Leave the check on. Skip it only in controllers that authenticate without cookies.
      examples:
        failing:
          - |
            class ProfilesController < ApplicationController
              skip_before_action :verify_authenticity_token
            end
        passing:
          - |
            class ImportsController < ApplicationController
              before_action :check_api_key
              skip_before_action :verify_authenticity_token
            end
          - |
            class ProfilesController < ApplicationController
              protect_from_forgery with: :exception
            end

  - id: ruby-insecure-cookie
    languages: [ruby]
    severity: MEDIUM
    message: This cookie can travel over plain HTTP or be read by scripts on the page.
    paths:
      exclude:
        - development.rb
        - test.rb
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: '$JAR[$NAME] = { ..., secure: false, ... }'
              - pattern: '$JAR[$NAME] = { ..., httponly: false, ... }'
          - metavariable-regex:
              metavariable: $JAR
              regex: cookies
      - pattern: '$CONFIG.session_store(..., secure: false, ...)'
      - pattern: '$CONFIG.session_store(..., httponly: false, ...)'
      - pattern: '$RESPONSE.set_cookie($NAME, ..., secure: false, ...)'
      - pattern: '$RESPONSE.set_cookie($NAME, { ..., secure: false, ... })'
      - patterns:
          - pattern-either:
              - pattern: cookies[$NAME] = $VALUE
              - pattern: cookies.permanent[$NAME] = $VALUE
          - metavariable-regex:
              metavariable: $NAME
              regex: '.*(sess(?!ions)|auth|token|jwt|remember)'
          - metavariable-regex:
              metavariable: $VALUE
              regex: (?s)(?!(.*secure|nil|.*(option|merge)))
    metadata:
      title: Cookie without Secure or HttpOnly
      cwe: [CWE-614, CWE-1004]
      confidence: HIGH
      remediation: 'Set secure: true and httponly: true.'
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                cookies[:session] = { value: token, secure: false }
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                cookies.permanent[:auth_token] = token
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                cookies[:session] = { value: token, secure: true, httponly: true }
              end
            end

  - id: ruby-ssl-not-forced
    languages: [ruby]
    severity: MEDIUM
    message: With force_ssl off, Rails sends no HSTS header and does not mark its cookies Secure.
    paths:
      exclude:
        - development.rb
        - test.rb
    pattern: config.force_ssl = false
    metadata:
      title: Rails does not force HTTPS
      cwe: [CWE-319]
      confidence: MEDIUM
      remediation: Set config.force_ssl = true.
      examples:
        failing:
          - |
            Rails.application.configure do
              config.force_ssl = false
            end
        passing:
          - |
            Rails.application.configure do
              config.force_ssl = true
            end

  - id: ruby-debug-mode
    languages: [ruby]
    severity: MEDIUM
    message: Every visitor sees stack traces, source code and request details when an error occurs.
    paths:
      exclude:
        - development.rb
        - test.rb
    pattern-either:
      - pattern: config.consider_all_requests_local = true
      - patterns:
          - pattern: set(:show_exceptions, true)
          - pattern-not-inside: |
              configure(:development) do
                ...
              end
    metadata:
      title: Detailed error pages are on
      cwe: [CWE-489]
      confidence: MEDIUM
      remediation: Leave detailed errors to the development and test environments.
      examples:
        failing:
          - |
            Rails.application.configure do
              config.consider_all_requests_local = true
            end
        passing:
          - |
            Rails.application.configure do
              config.consider_all_requests_local = false
            end

  - id: ruby-cors-reflected-origin
    languages: [ruby]
    severity: HIGH
    message: The request's own origin is sent back as the allowed one, so any site can read this response.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - pattern: request.origin
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $HEADERS["Access-Control-Allow-Origin"] = $SINK
          - focus-metavariable: $SINK
    metadata:
      title: CORS allows whichever origin asks
      cwe: [CWE-942]
      confidence: HIGH
      remediation: Compare the origin with a fixed list before allowing it.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                response.headers["Access-Control-Allow-Origin"] = "https://app.example.com"
              end
            end

  - id: ruby-hardcoded-secret
    languages: [ruby]
    severity: HIGH
    message: Anyone who can read the code can sign sessions or tokens with this secret.
    paths:
      exclude:
        - development.rb
        - test.rb
    patterns:
      - pattern-either:
          - pattern: $CONFIG.secret_key_base = "..."
          - pattern: $CONFIG.secret_token = "..."
          - pattern: set(:session_secret, "...")
          - pattern: JWT.encode($TOKEN, "=~/.+/", ...)
          - pattern: JWT.decode($TOKEN, "=~/.+/", ...)
          - pattern: 'http_basic_authenticate_with(..., password: "...", ...)'
      - pattern-not-regex: '#\{'
    metadata:
      title: Signing secret is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the secret from credentials or the environment, and replace this one.
      examples:
        failing:
          - |
            def run(value)
              JWT.encode({ id: value }, "change-me", "HS256")
            end
          - |
            Shop::Application.config.secret_key_base = "change-me"
        passing:
          - |
            def run(value)
              JWT.encode({ id: value }, ENV["JWT_KEY"], "HS256")
            end

  - id: ruby-jwt-not-verified
    languages: [ruby]
    severity: HIGH
    message: The token's claims are read without checking its signature, so anyone can write them.
    pattern-either:
      - pattern: JWT.decode($TOKEN, $KEY, false, ...)
      - pattern: JWT.encode($CLAIMS, $KEY, "none", ...)
      - pattern: JSON::JWT.decode($TOKEN, :skip_verification)
    metadata:
      title: JWT signature is not checked
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Pass the key, true, and the algorithm to JWT.decode.
      examples:
        failing:
          - |
            def run(value)
              JWT.decode(value, nil, false)
            end
        passing:
          - |
            def run(value)
              JWT.decode(value, key, true, algorithm: "HS256")
            end

rules:
  - id: ruby-sql-injection
    languages: [ruby]
    severity: CRITICAL
    message: >-
      Request data becomes part of the text of a SQL query, so a client can change what the query reads or
      writes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $DB.quote(...)
          - pattern: $DB.quote_column_name(...)
          - pattern: $DB.quote_table_name(...)
          - pattern: $DB.escape(...)
          - pattern: $DB.escape_string(...)
          - pattern: $DB.sanitize_sql(...)
          - pattern: $DB.sanitize_sql_array(...)
          - pattern: $DB.sanitize_sql_for_conditions(...)
          - pattern: quote(...)
          - pattern: quote_column_name(...)
          - pattern: quote_table_name(...)
          - pattern: escape(...)
          - pattern: escape_string(...)
          - pattern: sanitize_sql(...)
          - pattern: sanitize_sql_array(...)
          - pattern: sanitize_sql_for_conditions(...)
          - pattern: $MODEL.find(...)
          - pattern: $MODEL.find_by_id(...)
          - pattern: '$MODEL.find_by($COLUMN: $VALUE, ...)'
          - pattern: '$MODEL.find_by!($COLUMN: $VALUE, ...)'
      - *harmless
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $MODEL.where($SINK, ...)
              - pattern: $MODEL.where.not($SINK, ...)
              - pattern: $MODEL.having($SINK, ...)
              - pattern: $MODEL.joins($SINK, ...)
              - pattern: $MODEL.group($SINK, ...)
              - pattern: $MODEL.from($SINK, ...)
              - pattern: $MODEL.lock($SINK, ...)
              - pattern: $MODEL.select($SINK, ...)
              - pattern: $MODEL.pluck($SINK, ...)
              - pattern: $MODEL.order($SINK, ...)
              - pattern: $MODEL.reorder($SINK, ...)
              - pattern: $MODEL.update_all($SINK, ...)
              - pattern: $MODEL.delete_by($SINK, ...)
              - pattern: $MODEL.destroy_by($SINK, ...)
              - pattern: $MODEL.calculate($SINK, ...)
              - pattern: $MODEL.find_by($SINK, ...)
              - pattern: $MODEL.find_by!($SINK, ...)
              - pattern: $MODEL.exists?($SINK, ...)
              - pattern: $MODEL.count($SINK, ...)
              - pattern: $MODEL.sum($SINK, ...)
              - pattern: where($SINK, ...)
              - pattern: where.not($SINK, ...)
              - pattern: having($SINK, ...)
              - pattern: joins($SINK, ...)
              - pattern: group($SINK, ...)
              - pattern: from($SINK, ...)
              - pattern: lock($SINK, ...)
              - pattern: select($SINK, ...)
              - pattern: pluck($SINK, ...)
              - pattern: order($SINK, ...)
              - pattern: reorder($SINK, ...)
              - pattern: update_all($SINK, ...)
              - pattern: delete_by($SINK, ...)
              - pattern: destroy_by($SINK, ...)
              - pattern: calculate($SINK, ...)
              - pattern: find_by($SINK, ...)
              - pattern: find_by!($SINK, ...)
              - pattern: exists?($SINK, ...)
              - pattern: count($SINK, ...)
              - pattern: sum($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(["']|<<|%[Qq(]|\w*(sql|query|clause|condition)\w*$)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!["'][\w.]+["']\s*(=>|:))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODEL.where($SINK, ...)
              - pattern: $MODEL.having($SINK, ...)
              - pattern: $MODEL.joins($SINK, ...)
              - pattern: $MODEL.order($SINK, ...)
              - pattern: $MODEL.find_by($SINK, ...)
          - pattern-inside: |
              $SINK = $BUILT
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (["']|<<)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODEL.where([$SINK, ...])
              - pattern: $MODEL.exists?([$SINK, ...])
              - pattern: $MODEL.find_by([$SINK, ...])
              - pattern: $MODEL.find_by_sql([$SINK, ...])
          - metavariable-regex:
              metavariable: $SINK
              regex: '["'']'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODEL.where($SINK)
              - pattern: $MODEL.having($SINK)
              - pattern: $MODEL.joins($SINK)
              - pattern: $MODEL.group($SINK)
              - pattern: $MODEL.from($SINK)
              - pattern: $MODEL.select($SINK)
              - pattern: $MODEL.pluck($SINK)
              - pattern: $MODEL.order($SINK)
              - pattern: $MODEL.reorder($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: params\[[^\]]*\]$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODEL.find_by_sql($SINK, ...)
              - pattern: $MODEL.count_by_sql($SINK, ...)
              - pattern: $MODEL.exec_query($SINK, ...)
              - pattern: $MODEL.select_all($SINK, ...)
              - pattern: $MODEL.select_one($SINK, ...)
              - pattern: $MODEL.select_value($SINK, ...)
              - pattern: $MODEL.select_values($SINK, ...)
              - pattern: $MODEL.select_rows($SINK, ...)
              - pattern: $MODEL.exec_params($SINK, ...)
              - pattern: find_by_sql($SINK, ...)
              - pattern: count_by_sql($SINK, ...)
              - pattern: exec_query($SINK, ...)
              - pattern: select_all($SINK, ...)
              - pattern: select_one($SINK, ...)
              - pattern: select_value($SINK, ...)
              - pattern: select_values($SINK, ...)
              - pattern: select_rows($SINK, ...)
              - pattern: exec_params($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\[)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.exec($SINK, ...)
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.run($SINK, ...)
              - pattern: $DB.fetch($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?i).*(connection|conn|db|database|client)$
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\[)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: DB[$SINK]
              - pattern: DB[$SINK, ...]
          - metavariable-regex:
              metavariable: $SINK
              regex: (?i)["']\s*(select|insert|update|delete|with)\s
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Arel.sql($SINK, ...)
              - pattern: Sequel.lit($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Pass a hash of conditions, or a constant string with ? placeholders. Choose column names from a
        fixed list.
      examples:
        failing:
          - |
            get '/books' do
              DB["SELECT * FROM books WHERE title = '#{params['title']}'"].all
            end
          - |
            class ItemsController < ApplicationController
              def show
                User.where("name = '#{params[:name]}'")
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                User.order(params[:sort])
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                ActiveRecord::Base.connection.execute("DELETE FROM notes WHERE id = " + params[:id])
              end
            end
          - |
            get '/items' do
              DB.fetch("SELECT * FROM items WHERE name = '#{params['name']}'")
            end
        passing:
          - |
            def index
              notes = Note.tagged(params[:tag])
              notes.where("#{notes.table_name}.id < ?", 10)
            end
          - |
            def search
              words = params[:q].split
              Arel.sql("rank + #{words.index(params[:first])}")
            end
          - |
            class ItemsController < ApplicationController
              def show
                User.where("name = ?", params[:name])
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                User.where(name: params[:name])
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                User.where("id = #{params[:id].to_i}")
              end
            end

  - id: ruby-command-injection
    languages: [ruby]
    severity: CRITICAL
    message: >-
      Request data reaches a shell command or names the program to run, so a client can run programs on the
      server.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: Shellwords.escape(...)
          - pattern: Shellwords.shellescape(...)
          - pattern: Shellwords.join(...)
          - pattern: $VALUE.shellescape
          - pattern: $VALUE.shelljoin
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: system($SINK, ...)
              - pattern: exec($SINK, ...)
              - pattern: spawn($SINK, ...)
              - pattern: Kernel.system($SINK, ...)
              - pattern: Kernel.exec($SINK, ...)
              - pattern: Process.spawn($SINK, ...)
              - pattern: PTY.spawn($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?![*{])
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: IO.popen($SINK, ...)
              - pattern: Open3.capture2($SINK, ...)
              - pattern: Open3.capture2e($SINK, ...)
              - pattern: Open3.capture3($SINK, ...)
              - pattern: Open3.popen2($SINK, ...)
              - pattern: Open3.popen2e($SINK, ...)
              - pattern: Open3.popen3($SINK, ...)
              - pattern: Open3.pipeline($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\[)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RUN("=~/.*sh$/", "-c", $SINK, ...)
              - pattern: '`...#{$SINK}...`'
              - pattern: open($SINK, ...)
              - pattern: Kernel.open($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: >-
        Pass the program and each argument separately, as in system("ls", folder), or use Shellwords.escape.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                system("ping -c 1 #{params[:host]}")
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                `nslookup #{params[:host]}`
              end
            end
          - |
            get '/items' do
              Open3.capture3("ls " + params['folder'])
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                system("ping", "-c", "1", params[:host])
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                system("ping -c 1 #{Shellwords.escape(params[:host])}")
              end
            end

  - id: ruby-code-injection
    languages: [ruby]
    severity: CRITICAL
    message: Request data is run as Ruby, so a client can execute code on the server.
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
              - pattern: eval($SINK, ...)
              - pattern: instance_eval($SINK, ...)
              - pattern: class_eval($SINK, ...)
              - pattern: module_eval($SINK, ...)
              - pattern: $OBJECT.eval($SINK, ...)
              - pattern: $OBJECT.instance_eval($SINK, ...)
              - pattern: $OBJECT.class_eval($SINK, ...)
              - pattern: $OBJECT.module_eval($SINK, ...)
          - pattern-not-inside: redis.eval(...)
          - focus-metavariable: $SINK
    metadata:
      title: Code injection
      cwe: [CWE-95]
      confidence: HIGH
      remediation: Parse data with JSON.parse, and choose behaviour from a hash of lambdas.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                eval(params[:expression])
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                JSON.parse(params[:expression])
              end
            end

  - id: ruby-unsafe-constantize
    languages: [ruby]
    severity: HIGH
    message: A client names the class to use, and so can reach code that was never meant to be exposed.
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
              - pattern: $SINK.constantize
              - pattern: $SINK.safe_constantize
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!"\w+::)
          - pattern-not-inside: *ancestry-checked
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODULE.const_get($SINK, ...)
              - pattern: const_get($SINK, ...)
          - pattern-not-inside: *ancestry-checked
          - focus-metavariable: $SINK
    metadata:
      title: Class chosen by the request
      cwe: [CWE-470]
      confidence: HIGH
      remediation: Map the request's value to a fixed set of classes.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                params[:type].classify.constantize.new
              end
            end
        passing:
          - |
            class ExportsController < ApplicationController
              def create
                kind = Object.const_get(params[:kind])
                return unless kind < Export
                kind.new.start
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                "Exporters::#{params[:format].camelize}".constantize
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                "Report".constantize.new(params[:title])
              end
            end

  - id: ruby-unsafe-send
    languages: [ruby]
    severity: HIGH
    message: A client names the method to call, which can be instance_eval or destroy.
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
              - pattern: $OBJECT.send($SINK, ...)
              - pattern: $OBJECT.__send__($SINK, ...)
              - pattern: $OBJECT.public_send($SINK, ...)
              - pattern: $OBJECT.try($SINK, ...)
              - pattern: send($SINK, ...)
              - pattern: __send__($SINK, ...)
              - pattern: public_send($SINK, ...)
              - pattern: try($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(:?"\w|:\w|\w+:))
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!.*(message|mail|payload|body))
          - pattern-not-inside: |
              $SINK = "...#{$PART}..."
              ...
          - pattern-not-inside: |
              $SINK = "...#{$PART}...".to_sym
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Method chosen by the request
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Check the name against a fixed list first.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                user.send(params[:action_name])
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                handler = "export_as_#{params[:format]}"
                send(handler)
              end
            end
          - |
            class ItemsController < ApplicationController
              def show
                user.send(:rename, params[:name])
              end
            end

  - id: ruby-template-injection
    languages: [ruby]
    severity: CRITICAL
    message: Request data is compiled as a template, so a client can run Ruby on the server.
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
              - pattern: ERB.new($SINK, ...)
              - pattern: Erubi::Engine.new($SINK, ...)
              - pattern: Erubis::Eruby.new($SINK, ...)
              - pattern: Haml::Engine.new($SINK, ...)
              - pattern: 'render(..., inline: $SINK, ...)'
              - pattern: erb($SINK, ...)
              - pattern: haml($SINK, ...)
              - pattern: slim($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Keep templates constant and pass request data as locals.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                render inline: "<p>#{params[:name]}</p>"
              end
            end
          - |
            get '/items' do
              ERB.new(params['template']).result(binding)
            end
        passing:
          - |
            get '/items' do
              erb :hello, locals: { name: params['name'] }
            end

  - id: ruby-nosql-injection
    languages: [ruby]
    severity: CRITICAL
    message: Request data becomes JavaScript that the database runs.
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
          - pattern: $MODEL.for_js($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $MODEL.where("$KEY" => $SINK)
              - pattern: $MODEL.where({ "$KEY" => $SINK })
              - pattern: $MODEL.find("$KEY" => $SINK)
              - pattern: $MODEL.find({ "$KEY" => $SINK })
          - metavariable-regex:
              metavariable: $KEY
              regex: '\$where'
          - focus-metavariable: $SINK
    metadata:
      title: Request data in a MongoDB $where clause
      cwe: [CWE-943]
      confidence: HIGH
      remediation: Express the condition with query operators instead.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                User.for_js("this.name == '#{params[:name]}'")
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                User.for_js("this.name == name", name: params[:name])
              end
            end

  - id: ruby-ldap-injection
    languages: [ruby]
    severity: HIGH
    message: >-
      Request data becomes part of an LDAP filter, so a client can widen the search or skip a login check.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: Net::LDAP::Filter.escape(...)
          - pattern: Net::LDAP::Filter.equals(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Net::LDAP::Filter.construct($SINK)
              - pattern: Net::LDAP::Filter.from_rfc2254($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: '$LDAP.search(..., filter: $SINK, ...)'
          - metavariable-regex:
              metavariable: $LDAP
              regex: (?i).*(ldap|conn)
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Build the filter with Net::LDAP::Filter.equals, which escapes the value.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                ldap.search(base: "ou=people", filter: "(uid=#{params[:name]})")
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                ldap.search(base: "ou=people", filter: Net::LDAP::Filter.equals("uid", params[:name]))
              end
            end

  - id: ruby-xpath-injection
    languages: [ruby]
    severity: HIGH
    message: >-
      Request data becomes part of an XPath expression, so a client can select other parts of the document.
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
              - pattern: $DOCUMENT.xpath($SINK, ...)
              - pattern: $DOCUMENT.at_xpath($SINK, ...)
              - pattern: REXML::XPath.first($DOCUMENT, $SINK, ...)
              - pattern: REXML::XPath.match($DOCUMENT, $SINK, ...)
              - pattern: REXML::XPath.each($DOCUMENT, $SINK, ...)
              - pattern: XPath.first($DOCUMENT, $SINK, ...)
              - pattern: XPath.match($DOCUMENT, $SINK, ...)
              - pattern: XPath.each($DOCUMENT, $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Keep the expression constant and pass values as XPath variables.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                document.xpath("//user[@name='#{params[:name]}']")
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                document.xpath("//user[@name=$name]", nil, name: params[:name])
              end
            end

  - id: ruby-regex-injection
    languages: [ruby]
    severity: MEDIUM
    message: >-
      A client supplies a regular expression, and one that backtracks can hold a worker for minutes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: Regexp.escape(...)
          - pattern: Regexp.quote(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Regexp.new($SINK, ...)
              - pattern: Regexp.compile($SINK, ...)
              - pattern: /...#{$SINK}.../
          - focus-metavariable: $SINK
    metadata:
      title: Regular expression built from the request
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Wrap the value in Regexp.escape, or use include?.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                Regexp.new(params[:pattern]).match?(title)
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                Regexp.new(Regexp.escape(params[:pattern])).match?(title)
              end
            end

  - id: ruby-log-injection
    languages: [ruby]
    severity: LOW
    message: Request data is pasted into a log message, so a client can forge entries in a plain-text log.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $TEXT.inspect
          - pattern: $TEXT.to_json
          - pattern: $TEXT.gsub(...)
          - pattern: $TEXT.delete(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: logger.info($SINK)
              - pattern: logger.warn($SINK)
              - pattern: logger.error($SINK)
              - pattern: Rails.logger.info($SINK)
              - pattern: Rails.logger.warn($SINK)
              - pattern: Rails.logger.error($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: '["'']'
          - focus-metavariable: $SINK
    metadata:
      title: Request data is logged with its line breaks
      cwe: [CWE-117]
      confidence: LOW
      remediation: Log value.inspect, or use a structured format.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                logger.info("Login failed for #{params[:name]}")
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                logger.info("Login failed for #{params[:name].inspect}")
              end
            end

  - id: ruby-mass-assignment
    languages: [ruby]
    severity: HIGH
    message: >-
      Every field that the client sends can be stored, including ones such as admin that the form never
      showed.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: params.require(...).permit!
              - pattern: params[...].permit!
          - pattern-not-inside: $PARAMETERS.permit!.to_h
      - pattern: $MODEL.new(params.permit!)
      - pattern: $MODEL.new(params.to_unsafe_h)
      - pattern: $MODEL.create(params.permit!)
      - pattern: $MODEL.create(params.to_unsafe_h)
      - pattern: $MODEL.create!(params.permit!)
      - pattern: $MODEL.create!(params.to_unsafe_h)
      - pattern: $MODEL.update(params.permit!)
      - pattern: $MODEL.update(params.to_unsafe_h)
      - pattern: $MODEL.update!(params.permit!)
      - pattern: $MODEL.update!(params.to_unsafe_h)
      - pattern: $MODEL.assign_attributes(params.permit!)
      - pattern: $MODEL.assign_attributes(params.to_unsafe_h)
      - pattern: $CONFIG.permit_all_parameters = true
    metadata:
      title: Every parameter is permitted
      cwe: [CWE-915]
      confidence: MEDIUM
      remediation: List the expected fields in permit.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                user.update(params.require(:user).permit!)
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                user.update(params.require(:user).permit(:name))
              end
            end

  - id: ruby-privileged-parameter
    languages: [ruby]
    severity: MEDIUM
    message: The client may set a field that grants administrator rights.
    paths:
      exclude:
        - admin
    pattern-either:
      - pattern: $PARAMETERS.permit(..., :admin, ...)
      - pattern: $PARAMETERS.permit(..., :is_admin, ...)
      - pattern: $PARAMETERS.permit(..., :superuser, ...)
    metadata:
      title: A privilege is a permitted parameter
      cwe: [CWE-915]
      confidence: MEDIUM
      remediation: Leave the field out of permit, and set it in an action that only administrators reach.
      examples:
        failing:
          - |
            class ItemsController < ApplicationController
              def show
                params.require(:user).permit(:name, :admin)
              end
            end
        passing:
          - |
            class ItemsController < ApplicationController
              def show
                params.require(:user).permit(:name, :email)
              end
            end

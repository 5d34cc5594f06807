rules:
  - id: python-path-traversal
    languages: [python]
    severity: HIGH
    message: >-
      Request data becomes part of a file path, so a client can use ../ or an absolute path to reach files
      outside the intended folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request-object
      - patterns:
          - *view-parameter
          - metavariable-regex:
              metavariable: $SOURCE
              regex: (?s)(?!(\w+_id|slug)$)
          - pattern-not-inside: |
              def $VIEW(..., $SOURCE: bytes = File(...), ...):
                  ...
    pattern-sanitizers:
      - *harmless
      - *stored
      - *safe-path
      - *contained-path
      - pattern: $UPLOAD.temporary_file_path()
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: flask.send_file($SINK, ...)
              - pattern: send_file($SINK, ...)
              - pattern: fastapi.responses.FileResponse($SINK, ...)
              - pattern: starlette.responses.FileResponse($SINK, ...)
              - pattern: web.FileResponse($SINK, ...)
              - pattern: flask.send_from_directory($SINK, ...)
              - pattern: send_from_directory($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!.*(BytesIO|open)\()
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $UPLOAD.save($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(os\.path|f?['"]|\w*(path|dest|name)\w*$|\w+ [+/] )
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only the file name, or resolve the path and check that it is inside the base folder.
      examples:
        failing:
          - |
            import os
            from flask import request

            @app.route("/items")
            def items():
                return open(os.path.join("/srv/files", request.args["name"])).read()
          - |
            import os
            from flask import request

            @app.route("/items")
            def items():
                upload = request.files["file"]
                upload.save(os.path.join("/srv/files", upload.filename))
          - |
            @router.get("/items")
            async def items(name: str):
                return (FOLDER / name).read_text()
          - |
            from flask import request

            @app.route("/items")
            def items():
                return send_file("/srv/files/" + request.args["name"])
        passing:
          - |
            @router.put("/cover")
            def cover(picture: bytes = File(...)):
                shutil.copy2(picture, COVER)
          - |
            def keep(request):
                kind = request.POST["kind"].replace(".", "")
                open(f"/srv/covers/front.{kind}", "wb")
          - |
            import pathvalidate
            def keep(request):
                (INBOX / pathvalidate.sanitize_filename(request.POST["title"])).write_text("")
          - |
            import os

            @router.get("/items")
            async def items(name: str):
                installed = os.listdir(FOLDER)
                if name in installed:
                    return open(os.path.join(FOLDER, name)).read()
          - |
            @router.get("/items/{item_id}/image")
            def image(item_id: str):
                return open(FOLDER / item_id / "image.png").read()
          - |
            from flask import request

            @app.route("/items")
            def items():
                return send_from_directory("/srv/files", request.args["name"])
          - |
            import os
            from flask import request

            @app.route("/items")
            def items():
                return open(os.path.join("/srv/files", secure_filename(request.args["name"]))).read()
          - |
            import os

            @router.get("/items")
            async def items(name: str):
                path = os.path.realpath(os.path.join(FOLDER, name))
                if not path.startswith(FOLDER):
                    raise ValueError(name)
                return open(path).read()

  - id: python-tar-slip
    languages: [python]
    severity: HIGH
    message: >-
      Before Python 3.14, tarfile follows ../, absolute paths and links, so an archive can overwrite files
      outside the target folder.
    patterns:
      - pattern-either:
          - pattern: tarfile.open(...).extractall(...)
          - pattern: tarfile.open(...).extract(...)
          - patterns:
              - pattern-either:
                  - pattern: $TAR.extractall(...)
                  - pattern: $TAR.extract(...)
              - pattern-either:
                  - pattern-inside: |
                      $TAR = tarfile.open(...)
                      ...
                  - pattern-inside: |
                      with tarfile.open(...) as $TAR:
                          ...
      - pattern-not: $ARCHIVE.$EXTRACT(..., filter=$FILTER, ...)
      - pattern-not: $ARCHIVE.$EXTRACT(..., members=$FILTER, ...)
    metadata:
      title: Tar archive is extracted without a filter
      cwe: [CWE-22]
      confidence: MEDIUM
      remediation: Pass filter="data".
      examples:
        failing:
          - |
            import tarfile

            def run(value):
                with tarfile.open(value) as archive:
                    archive.extractall("/srv/unpacked")
        passing:
          - |
            import tarfile

            def run(value):
                with tarfile.open(value) as archive:
                    archive.extractall("/srv/unpacked", filter="data")

  - id: python-zip-slip
    languages: [python]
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
          - pattern: $ARCHIVE.namelist()
          - pattern: $ARCHIVE.infolist()
          - pattern: $ARCHIVE.getnames()
          - pattern: $ARCHIVE.getmembers()
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - patterns:
          - *file-access
          - pattern-not-inside: open($READ, "=~/^r[bt]?$/", ...)
    metadata:
      title: Archive entry is written where its name says
      cwe: [CWE-22]
      confidence: MEDIUM
      remediation: >-
        Use ZipFile.extract, which cleans names, or check that the resolved path is inside the target
        folder.
      examples:
        failing:
          - |
            import os

            def run(value):
                for name in value.namelist():
                    open(os.path.join(target, name), "wb").write(value.read(name))
        passing:
          - |
            def first_table(archive):
                archive.extractall(target)
                return open(os.path.join(target, archive.namelist()[0]), "r")
          - |
            def run(value):
                for name in value.namelist():
                    value.extract(name, target)

  - id: python-insecure-temporary-file
    languages: [python]
    severity: LOW
    message: mktemp returns a name without creating the file, so another local user can put a link there.
    pattern: tempfile.mktemp(...)
    metadata:
      title: Temporary file name can be taken first
      cwe: [CWE-377]
      confidence: HIGH
      remediation: Use NamedTemporaryFile or mkstemp.
      examples:
        failing:
          - |
            import tempfile

            path = tempfile.mktemp()
        passing:
          - |
            import tempfile

            handle, path = tempfile.mkstemp()

  - id: python-world-writable-file
    languages: [python]
    severity: MEDIUM
    message: Any local user can change this file.
    patterns:
      - pattern-either:
          - pattern: os.chmod($PATH, $MODE)
          - pattern: $PATH.chmod($MODE)
      - metavariable-regex:
          metavariable: $MODE
          regex: '0o?[0-7]{2}[2367]$'
    metadata:
      title: File that every user can write
      cwe: [CWE-732]
      confidence: HIGH
      remediation: Give write permission to the owner only, such as 0o600 or 0o755.
      examples:
        failing:
          - |
            import os

            def run(value):
                os.chmod(value, 0o777)
        passing:
          - |
            import os

            def run(value):
                os.chmod(value, 0o640)

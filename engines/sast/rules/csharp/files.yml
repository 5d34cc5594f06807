rules:
  - id: csharp-path-traversal
    languages: [csharp]
    severity: HIGH
    message: >-
      Request data becomes part of a file path, so a client can use ../ or an absolute path to reach files
      outside the intended folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - *request
          - pattern-not-inside: *not-a-path-risk
    pattern-sanitizers:
      - *harmless
      - *stored
      - *safe-path
      - *contained-path
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: PhysicalFile($SINK, ...)
              - pattern: new PhysicalFileResult($SINK, ...)
              - pattern: new FilePathResult($SINK, ...)
              - pattern: Response.WriteFile($SINK, ...)
              - pattern: Response.TransmitFile($SINK, ...)
              - pattern: $RESPONSE.SendFileAsync($SINK, ...)
              - pattern: $UPLOAD.SaveAs($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only Path.GetFileName of the value, or check that Path.GetFullPath of the result starts with
        the base folder.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content(System.IO.File.ReadAllText(Path.Combine(folder, input)));
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return PhysicalFile(Path.Combine(folder, input), "application/pdf");
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    Response.WriteFile(Server.MapPath("~/files/" + Request["name"]));
                }
            }
        passing:
          - |
            class NotesController {
              public void Drop(string name) {
                File.Delete(new FileInfo(name).Name);
              }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    var sealer = new CryptoStream(buffer, Sealer(input), CryptoStreamMode.Write);
                    var writer = new StreamWriter(sealer);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return PhysicalFile(Path.Combine(folder, work.Covers.CoverRepository.GetFileByName(input)), "image/png");
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Directory.CreateDirectory(Path.Combine(folder, names.GetValidFilename(input)));
                }
            }
          - |
            public class SetupController : Controller
            {
                [Authorize(Roles = "Admin")]
                public void AddLibrary(string folder) { Directory.CreateDirectory(folder); }
            }
          - |
            public class VideoController : Controller
            {
                public void Play([FromQuery] [RegularExpression("^[a-z]+$")] string format) { System.IO.File.OpenRead("video." + format); }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return PhysicalFile(Path.Combine(folder, Path.GetFileName(input)), "application/pdf");
                }
            }

  - id: csharp-zip-slip
    languages: [csharp]
    severity: HIGH
    message: >-
      An entry's name becomes a file path unchecked, so an archive with ../ in a name can overwrite files
      outside the target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern: (ZipArchiveEntry $ENTRY).FullName
      - patterns:
          - pattern: $ENTRY.FullName
          - pattern-inside: foreach (var $ENTRY in $ARCHIVE.Entries) { ... }
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern: $ENTRY.ExtractToFile($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Archive entry is written where its name says
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Use ExtractToDirectory, or check that the full destination path starts with the target folder.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    foreach (var entry in archive.Entries) { entry.ExtractToFile(Path.Combine(target, entry.FullName)); }
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    foreach (var entry in archive.Entries) { entry.ExtractToFile(Path.Combine(target, entry.Name)); }
                }
            }

  - id: csharp-unsafe-formatter
    languages: [csharp]
    severity: HIGH
    message: This formatter builds whichever types the data names, which lets its author run code.
    pattern-either:
      - pattern: new BinaryFormatter(...).Deserialize(...)
      - pattern: new BinaryFormatter(...).ReadObject(...)
      - pattern: new SoapFormatter(...).Deserialize(...)
      - pattern: new SoapFormatter(...).ReadObject(...)
      - pattern: new NetDataContractSerializer(...).Deserialize(...)
      - pattern: new NetDataContractSerializer(...).ReadObject(...)
      - pattern: new LosFormatter(...).Deserialize(...)
      - pattern: new LosFormatter(...).ReadObject(...)
      - pattern: new ObjectStateFormatter(...).Deserialize(...)
      - pattern: new ObjectStateFormatter(...).ReadObject(...)
      - patterns:
          - pattern-either:
              - pattern: $FORMATTER.Deserialize(...)
              - pattern: $FORMATTER.UnsafeDeserialize(...)
              - pattern: $FORMATTER.ReadObject(...)
          - metavariable-type:
              metavariable: $FORMATTER
              types:
                - BinaryFormatter
                - SoapFormatter
                - NetDataContractSerializer
                - LosFormatter
                - ObjectStateFormatter
      - patterns:
          - pattern-either:
              - pattern: $FORMATTER.Deserialize(...)
              - pattern: $FORMATTER.UnsafeDeserialize(...)
              - pattern: $FORMATTER.ReadObject(...)
          - pattern-either:
              - pattern-inside: |
                  var $FORMATTER = new BinaryFormatter(...);
                  ...
              - pattern-inside: |
                  var $FORMATTER = new SoapFormatter(...);
                  ...
              - pattern-inside: |
                  var $FORMATTER = new NetDataContractSerializer(...);
                  ...
              - pattern-inside: |
                  var $FORMATTER = new LosFormatter(...);
                  ...
    metadata:
      title: Deserializer that cannot be made safe
      cwe: [CWE-502]
      confidence: HIGH
      remediation: Use System.Text.Json or DataContractSerializer with fixed types.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var formatter = new BinaryFormatter();
                    var order = formatter.Deserialize(stream);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var order = JsonSerializer.Deserialize<Order>(stream);
                }
            }

  - id: csharp-polymorphic-deserialization
    languages: [csharp]
    severity: HIGH
    message: >-
      The deserializer lets a document name the type to build, which allows code execution when the document
      is not trusted.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: TypeNameHandling.All
              - pattern: TypeNameHandling.Auto
              - pattern: TypeNameHandling.Objects
              - pattern: TypeNameHandling.Arrays
          - pattern-not-inside: new JsonSerializerSettings { ..., SerializationBinder = $BINDER, ... }
          - pattern-not-inside: JsonConvert.SerializeObject(...)
      - pattern: new JavaScriptSerializer(new SimpleTypeResolver())
    metadata:
      title: JSON may name any type
      cwe: [CWE-502]
      confidence: MEDIUM
      remediation: >-
        Keep TypeNameHandling.None, or add a SerializationBinder that allows only your own types.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    JsonConvert.DeserializeObject(json, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.All });
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    JsonConvert.DeserializeObject(json, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.None });
                }
            }

  - id: csharp-xxe
    languages: [csharp]
    severity: HIGH
    message: >-
      DTD processing or a URL resolver is on, so a document's DOCTYPE can read local files and make requests
      from the server.
    pattern-either:
      - pattern: $PARSER.XmlResolver = new XmlUrlResolver()
      - pattern: new $PARSER(...) { ..., XmlResolver = new XmlUrlResolver(), ... }
      - patterns:
          - pattern-either:
              - pattern: $SETTINGS.DtdProcessing = DtdProcessing.Parse;
              - pattern: $SETTINGS.ProhibitDtd = false;
          - pattern-not-inside: |
              $SETTINGS.XmlResolver = $RESOLVER;
              ...
          - pattern-not-inside: |
              ...
              $SETTINGS.XmlResolver = $RESOLVER;
      - patterns:
          - pattern: new $SETTINGS(...) { ..., DtdProcessing = DtdProcessing.Parse, ... }
          - pattern-not: new $SETTINGS(...) { ..., XmlResolver = null, ... }
    metadata:
      title: XML parser resolves external entities
      cwe: [CWE-611]
      confidence: MEDIUM
      remediation: Set DtdProcessing to Prohibit and XmlResolver to null.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var document = new XmlDocument();
                    document.XmlResolver = new XmlUrlResolver();
                }
            }
          - |
            class Service
            {
                void Run()
                {
                    var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse };
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse, XmlResolver = null };
                }
            }

  - id: csharp-xslt-scripts
    languages: [csharp]
    severity: HIGH
    message: Embedded scripts are on, so whoever writes a stylesheet can run C# on the server.
    pattern-either:
      - pattern: XsltSettings.TrustedXslt
      - pattern: new XsltSettings($DOCUMENTS, true)
      - pattern: new XsltSettings { ..., EnableScript = true, ... }
    metadata:
      title: Stylesheets may run scripts
      cwe: [CWE-91]
      confidence: MEDIUM
      remediation: Load stylesheets with XsltSettings.Default.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    transform.Load(stylesheet, XsltSettings.TrustedXslt, null);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    transform.Load(stylesheet, XsltSettings.Default, null);
                }
            }

- name: parentheses are optional
  pattern: system($X)
  lines: [1, 2, 4]
  code: |
    system a
    system(a)
    system a, b
    system(a) { b }
- name: a method without arguments
  pattern: $X.html_safe
  lines: [1, 2, 3]
  code: |
    a.html_safe
    a.b.html_safe()
    a.html_safe(1)
    html_safe
- name: both spellings of a key
  pattern: 'f(..., verify: false, ...)'
  lines: [1, 2]
  code: |
    f(a, verify: false)
    f(a, :verify => false)
    f(a, verify: true)
- name: a block
  pattern: |
    $X.each do |$E|
      ...
    end
  lines: [1, 2]
  code: |
    a.each { |e| f(e) }
    a.each do |e|
      f(e)
    end
    a.each
- name: an interpolated string
  pattern: f("...#{$X}...")
  lines: [1]
  code: |
    f("a#{b}c")
    f("a")
- name: the last expression is returned
  pattern: return g(...)
  lines: [3]
  code: |
    def f
      g(1)
      g(2)
    end
- name: an index
  pattern: params[...]
  lines: [1]
  code: |
    f(params[:a])
    f(other[:a])
- name: a class and its base
  patterns:
    - pattern-inside: |
        class $C < Controller
          ...
        end
    - pattern: skip :$NAME
  lines: [2]
  code: |
    class A < Controller
      skip :check
    end
    class B
      skip :check
    end
- name: a bare name as a statement is a call
  pattern: protect(...)
  lines: [1, 2]
  code: |
    protect
    protect with: :a
    a = protect
- name: a receiver that is itself a call binds
  patterns:
    - pattern: $X
    - pattern-inside: $X.constantize
  lines: [1]
  code: |
    a = name.classify.constantize
    b = name.classify
- name: a single index among any
  pattern: DB[$Q, ...]
  lines: [1, 2]
  code: |
    DB[a]
    DB[a, b]
    Other[a]

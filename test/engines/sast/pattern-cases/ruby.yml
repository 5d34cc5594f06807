- name: parentheses are optional
  pattern: system($X)
  code: |
    system a
    system(a)
    system a, b
    system(a) { b }
- name: a method without arguments
  pattern: $X.html_safe
  code: |
    a.html_safe
    a.b.html_safe()
    a.html_safe(1)
    html_safe
- name: both spellings of a key
  pattern: 'f(..., verify: false, ...)'
  code: |
    f(a, verify: false)
    f(a, :verify => false)
    f(a, verify: true)
- name: a block
  pattern: |
    $X.each do |$E|
      ...
    end
  code: |
    a.each { |e| f(e) }
    a.each do |e|
      f(e)
    end
    a.each
- name: an interpolated string
  pattern: f("...#{$X}...")
  code: |
    f("a#{b}c")
    f("a")
- name: the last expression is returned
  pattern: return g(...)
  code: |
    def f
      g(1)
      g(2)
    end
- name: an index
  pattern: params[...]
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
  code: |
    class A < Controller
      skip :check
    end
    class B
      skip :check
    end
- name: a bare name as a statement is a call
  pattern: protect(...)
  code: |
    protect
    protect with: :a
    a = protect

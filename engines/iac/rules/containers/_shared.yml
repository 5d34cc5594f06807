conditions:
  - &shipped { op: is, path: root/isShipped, value: true }
  - &downloads { op: is, path: event/program, value: [curl, wget] }
  - &remote { op: is, path: event/isLoopbackOnly, value: false }
  - &apt { op: is, path: event/program, value: [apt-get, apt] }
  - &installs { op: is, path: event/args, value: install }
templates:
  - &instructions |
    FROM debian:12
    <?>
  - &run |
    FROM debian:12
    RUN <?>
  - &service |
    services:
      app:
        image: example.com/app:1.2.0
        <?>

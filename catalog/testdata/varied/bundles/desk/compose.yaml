name: bundle-desk
x-description: Notes and a database
include:
  - ../../notes/compose.yaml
  - ../../web/compose.yaml

version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    - SERVICE_SUFFIX # The services are named for the field's terms, and the names are released.
breaking:
  use:
    - FILE

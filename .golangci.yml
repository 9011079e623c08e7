version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # Imports point down the list of packages in docs/architecture.md. Each rule lets a layer be
    # imported only by itself and the layers above it. Tests may use any package.
    depguard:
      rules:
        shell:
          files: ["**/internal/**", "!$test", "!**/internal/shell/**"]
          deny:
            - pkg: hivelite/internal/shell
        server:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server}/**"]
          deny:
            - pkg: hivelite/internal/server
        driver:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver}/**"]
          deny:
            - pkg: hivelite/internal/driver
        remote:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog}/**"]
          deny:
            - pkg: hivelite/internal/remote
            - pkg: hivelite/internal/dfs
            - pkg: hivelite/internal/joblog
        exec:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec}/**"]
          deny:
            - pkg: hivelite/internal/exec
        planner:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner}/**"]
          deny:
            - pkg: hivelite/internal/planner
        dynpart:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart}/**"]
          deny:
            - pkg: hivelite/internal/dynpart
        expr:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr}/**"]
          deny:
            - pkg: hivelite/internal/expr
        memory:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill}/**"]
          deny:
            - pkg: hivelite/internal/memory
            - pkg: hivelite/internal/spill
        serde:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde}/**"]
          deny:
            - pkg: hivelite/internal/serde
        function:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde,function}/**"]
          deny:
            - pkg: hivelite/internal/function
        warehouse:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde,function,warehouse}/**"]
          deny:
            - pkg: hivelite/internal/warehouse
        metastore:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde,function,warehouse,metastore}/**"]
          deny:
            - pkg: hivelite/internal/metastore
        hiveql:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde,function,warehouse,metastore,hiveql,wire}/**"]
          deny:
            - pkg: hivelite/internal/hiveql
            - pkg: hivelite/internal/wire
        hashtable:
          files: ["**/internal/**", "!$test", "!**/internal/{shell,server,driver,remote,dfs,joblog,exec,planner,dynpart,expr,memory,spill,serde,function,warehouse,metastore,hiveql,wire,hashtable,textform,decimal,charset,jsontext,javaregex,javatime,javamath,packing}/**"]
          deny:
            - pkg: hivelite/internal/hashtable
            - pkg: hivelite/internal/textform
            - pkg: hivelite/internal/decimal
            - pkg: hivelite/internal/charset
            - pkg: hivelite/internal/jsontext
            - pkg: hivelite/internal/javaregex
            - pkg: hivelite/internal/javatime
            - pkg: hivelite/internal/javamath
            - pkg: hivelite/internal/packing
        sqlite:
          files: ["!$test", "!**/internal/metastore/**"]
          deny:
            - pkg: github.com/mattn/go-sqlite3
        syntax-in-exec:
          files: ["**/internal/exec/**", "!$test"]
          deny:
            - pkg: hivelite/internal/hiveql
    misspell:
      ignore-rules: [serde]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

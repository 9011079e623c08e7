PREFIX ?= $(HOME)/.local
# What `make bench` runs: any of hive, formats, pipes, shapes, functions, tpch and tpcds, or SUITE/WORKLOAD.
SUITES ?= hive formats pipes
DUCKDB ?= $(shell scripts/tool.sh duckdb)
GOLANGCI_LINT ?= $(shell scripts/tool.sh golangci-lint)

.PHONY: build demo test integration lint bench install dist clean

build:
	go build -o bin/hivelite ./cmd/hivelite

demo: build
	scripts/demo.sh bin/hivelite

test:
	go test ./...

integration: build
	scripts/integration.sh bin/hivelite
	scripts/integration-spark.sh bin/hivelite

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	cd bench/duckdb2 && go vet . && $(GOLANGCI_LINT) run .

bench: build bin/duckdb2
	go run ./bench -duckdb $(DUCKDB) $(SUITES)

bin/duckdb2: bench/duckdb2/main.go bench/duckdb2/go.mod
	go build -C bench/duckdb2 -o ../../$@ .

install:
	scripts/install.sh $(PREFIX)

dist:
	scripts/dist.sh

clean:
	rm -rf bin dist

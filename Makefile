# Every target that needs an engine uses yours, or else starts the testbed: see docs/testing.md.
engine = scripts/with-engine
runtimes = node python go rust
standins = $(runtimes) node_22 python_3_11 python_3_12 python_3_14 redis
cover = $(CURDIR)/.cache/coverage

.PHONY: dist test-dist test-clients test-cluster test-peers test-jvm
.PHONY: build demo test test-short test-repairs test-compat test-conformance test-fleet test-podman test-rootless test-arm64 test-wine trials bench catalog verify-catalog lint drift pack repack generate

build:
	go build -o bin/ ./cmd/flakegen

# Archives and packages of a release, in dist/. PLATFORMS=linux/amd64 builds only that one.
dist: pack
	scripts/dist $(PLATFORMS)

demo: build
	$(engine) python scripts/demo bin/flakegen

# All three rungs, with the binary's coverage merged into coverage.out.
test:
	rm -rf $(cover) && mkdir -p $(cover)
	$(engine) "$(runtimes)" go test -count=1 -timeout 30m -cover -coverpkg=flakegen/... ./... -args -test.gocoverdir=$(cover)
	go tool covdata textfmt -i=$(cover) -o coverage.out
	go tool cover -func=coverage.out | tail -n 1

test-short:
	go test -short ./...

test-repairs:
	$(engine) "node python python_3_12" go test -count=1 -timeout 60m ./internal/author/scaffold -run 'TestRepairs|TestFirstTries' -live

test-jvm:
	$(engine) "jvm jvm_25 gradle gradle_8" go test -tags trials -count=1 -timeout 60m ./internal/author/scaffold ./test/e2e -run TestJVM

# Compares this version with the release, which it builds from the history.
test-compat:
	$(engine) node go test -tags compat -count=1 -timeout 30m ./test/compat

# Needs Chromium.
test-conformance:
	go test -C test/conformance -count=1 ./...

test-fleet:
	$(engine) "node python" go test -tags bench -count=1 -timeout 60m -v ./test/bench -run TestFleet

test-podman: build
	scripts/with-podman go test -count=1 -timeout 30m ./internal/gate ./internal/docker/container ./internal/cli
	scripts/with-podman go test -count=1 -timeout 30m ./test/e2e -run TestOnEngine
	scripts/with-podman bin/flakegen build filesystem open-library redis time

test-rootless: build
	scripts/with-rootless go test -tags rootless -count=1 -timeout 30m ./test/e2e -run TestOnARootlessEngine
	scripts/with-rootless bin/flakegen build filesystem sqlite

test-arm64: build
	scripts/with-arm64 bin/flakegen build --platform linux/arm64 memory time

# The dry-run script is left out because it needs Git for Windows.
test-wine:
	$(engine) "" scripts/with-wine -short -count=1 ./test/e2e -run '^Test(InProcess|Binary)$$' -skip /dry-run
	$(engine) "" scripts/with-wine -short -count=1 ./schema ./catalog ./internal/install/clients ./internal/base/atomicfs ./internal/base/dotenv

test-dist:
	$(engine) node go test -tags trials -count=1 -timeout 30m -v ./test/trials/moving -run 'TestThePackage|TestABuild'

test-cluster:
	$(engine) "node python redis" go test -tags cluster -count=1 -timeout 30m -v ./test/cluster

test-peers:
	$(engine) node go test -tags trials -count=1 -v ./test/e2e -run TestPeer

test-clients:
	$(engine) node go test -tags trials -count=1 -timeout 30m -v ./test/trials/moving -run TestClients

trials:
	$(engine) "$(runtimes) compose5" go test -tags trials -count=1 -timeout 90m -v ./test/trials
	$(engine) "" go test -count=1 -timeout 30m ./test/e2e -run TestRunsEndedAtRandom -endings 200
	$(engine) "node python" go test -tags trials -count=1 -timeout 30m ./test/e2e -run TestTrial

# GATEWAY is the path of a docker-mcp binary, to compare serve with.
bench:
	$(engine) "node python" go test -tags bench -count=1 -timeout 60m -v ./test/bench -run TestBenchmark -gateway "$(abspath $(GATEWAY))"

# OPTIONS go to the script, such as OPTIONS=--tidy on a machine with a small disk.
catalog: build
	scripts/catalog $(OPTIONS) $(patsubst flakes/%/flake.yaml,%,$(wildcard flakes/*/flake.yaml))

# Debian's packages are not pinned, so flakes that install any are left out.
verify-catalog: catalog
	$(engine) "$(standins)" bin/flakegen verify --against local $$(grep -L 'apt-get install' flakes/*/Dockerfile | cut -d / -f 2)

# The linter's cache keeps the paths of the checkout that filled it, and loses nolint comments once that one is gone.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.cache/golangci-lint
lint:
	go vet -tags bench,cluster,compat,trials,rootless ./...
	golangci-lint run --build-tags bench,cluster,compat,trials,rootless
	cd test/conformance && go vet ./... && golangci-lint run

drift: build
	bin/flakegen validate
	bin/flakegen generate --check
	bin/flakegen audit
	bin/flakegen schema | cmp - schema/flake.schema.json
	bin/flakegen export table | cmp - flakes/README.md
	go test ./catalog -run TestThePackedCatalog
	go mod tidy -diff

# Compresses flakes/ into the copy that the binary embeds.
pack:
	go test ./catalog -run TestThePackedCatalog -pack

# Also collects again what the locks have in common. That makes the binary smaller, and rewrites every archive.
repack:
	go test ./catalog -run TestTheDictionaryOfLocks -dictionary
	$(MAKE) pack

# Writes everything that is generated from the code.
generate: pack
	$(MAKE) build
	bin/flakegen schema >schema/flake.schema.json
	bin/flakegen generate
	bin/flakegen export table --out flakes/README.md
	go test ./generator -run TestPatterns -update
	go test ./internal/cli -run TestCommandReference -reference
	go test ./schema -run TestManifestReference -reference

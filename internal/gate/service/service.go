// Package service describes the temporary databases that the gate can start for a server which connects to one
// before it lists its tools. They are built from Debian's packages, and accept any login.
package service

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"flakegen/generator"
	"flakegen/internal/base/environ"
	"flakegen/internal/docker/engine"
	"flakegen/runners"
	"flakegen/templates"
)

// Service is one kind of database. Its Name is also its host name.
type Service struct {
	Name, Title string
	Port        int
	// URL reaches the database "placeholder" as the user "placeholder".
	URL string
	// Words are those by which variables, URLs and errors refer to it, in lower case.
	Words []string

	// Package is Debian's, and User the account that it makes. Prepare runs as that user in the build.
	Package, User, Prepare string
	start, ready           string
}

// ImagePrefix begins the name of every service's image. No flake's name contains a dot.
const ImagePrefix = generator.DefaultRegistry + "/gate."

// All lists the choices of smoke.services.
var All = []Service{
	{
		Name: "postgres", Title: "PostgreSQL", Port: 5432, URL: "postgresql://placeholder:placeholder@postgres:5432/placeholder",
		Words:   []string{"postgres", "postgresql", "pg", "pghost", "psycopg", "psycopg2", "asyncpg"},
		Package: "postgresql", User: "postgres",
		Prepare: `PATH=$PATH:$(echo /usr/lib/postgresql/*/bin) && initdb --no-sync --locale=C.UTF-8 --auth=trust /template && ` +
			`echo 'host all all all trust' >>/template/pg_hba.conf && ` +
			`printf '%s\n' 'create role placeholder superuser login' 'create database placeholder' | postgres --single -D /template`,
		start: `cp -r /template /tmp/data && chmod 700 /tmp/data && ` +
			`exec /usr/lib/postgresql/*/bin/postgres -D /tmp/data -k /tmp -F -h '*'`,
		ready: "pg_isready --host 127.0.0.1",
	},
	{
		Name: "redis", Title: "Redis", Port: 6379, URL: "redis://redis:6379",
		Words: []string{"redis", "rediss", "ioredis", "valkey"}, Package: "redis-server", User: "redis", Prepare: "true",
		start: `exec redis-server --dir /tmp --save '' --protected-mode no`,
		ready: "redis-cli ping",
	},
	{
		Name: "mysql", Title: "MariaDB", Port: 3306, URL: "mysql://placeholder:placeholder@mysql:3306/placeholder",
		Words: []string{"mysql", "mysql2", "pymysql", "mariadb"}, Package: "mariadb-server", User: "mysql",
		Prepare: `mariadb-install-db --no-defaults --datadir=/template --innodb-log-file-size=8M && mkdir /template/placeholder`,
		start: `cp -r /template /tmp/data && exec mariadbd --no-defaults --datadir=/tmp/data --socket=/tmp/socket ` +
			`--innodb-log-file-size=8M --skip-grant-tables --skip-name-resolve`,
		ready: "mariadb-admin --no-defaults --host 127.0.0.1 --skip-ssl ping",
	},
}

// Find returns the service of a name that the schema has accepted.
func Find(name string) Service {
	return All[slices.IndexFunc(All, func(s Service) bool { return s.Name == name })]
}

// Build returns the build of the service's image, on the Debian image that env and a catalog's bases select.
func (s Service) Build(env environ.Env, bases map[string]string) (engine.Build, error) {
	debian := runners.Debian().Repinned(bases)
	base := cmp.Or(env[debian.Variable], debian.Ref())
	dockerfile, err := templates.RenderTidy("service.Dockerfile", struct {
		Service
		Base     runners.Image
		Packages []string
	}{s, debian, strings.Fields(s.Package)})
	return engine.Build{
		Context: engine.BuildContext{Files: map[string][]byte{"Dockerfile": dockerfile}},
		Tag:     fmt.Sprintf("%s%s:%.6x", ImagePrefix, s.Name, sha256.Sum256(append(dockerfile, base...))),
		Args:    map[string]string{debian.Variable: base}, Network: env["FLAKES_BUILD_NETWORK"],
	}, err
}

// Spec returns the container of an image from Build. All that it stores is in memory.
func (s Service) Spec(image, network string) engine.ContainerSpec {
	return engine.ContainerSpec{
		Image: image, Entrypoint: []string{"/bin/sh", "-c", s.start}, Init: true, ReadOnly: true, Pids: 512, Memory: 1 << 30,
		CapDrop: []string{"ALL"}, SecurityOptions: []string{"no-new-privileges:true"}, Tmpfs: map[string]string{"/tmp": "mode=1777"},
		Networks: []engine.Attachment{{Network: network, Aliases: []string{s.Name}}},
		Healthcheck: &engine.Healthcheck{
			Test: []string{"CMD-SHELL", s.ready}, Interval: time.Second, Timeout: 10 * time.Second, Retries: 120,
		},
	}
}

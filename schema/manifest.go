// Package schema defines what a flake stores (flake.yaml, tools.json and catalog.yaml) and
// reads, checks and rewrites it. Field comments are written for users: they become the
// descriptions in flake.schema.json.
package schema

// Manifest describes one flake: a pinned MCP server and how to build, run and test it.
type Manifest struct {
	// The version of the manifest format. The default is 1.
	Format int `json:"format,omitempty" yaml:"format,omitempty" jsonschema:"minimum=1,maximum=1"`
	// The flake's name, which must equal its folder's name. The Compose service is called mcp-<name>.
	Name string `json:"name" yaml:"name" form:"name"`
	// One sentence that says what the server does.
	Description string `json:"description,omitempty" yaml:"description,omitempty"`
	// One word that groups the flake in lists and on the site.
	Category string `json:"category,omitempty" yaml:"category,omitempty"`
	// Further words by which searches find the flake, such as other names, abbreviations and file types.
	Keywords []string `json:"keywords,omitempty" yaml:"keywords,omitempty,flow"`
	// Where the server comes from: a repository and commit, a package and version, or the URL of a hosted server.
	Upstream Upstream `json:"upstream" yaml:"upstream"`
	// The runtime that builds and runs the server. The runner dockerfile builds upstream's own Dockerfile.
	// The runner remote builds nothing, and connects to upstream.url.
	Runner string `json:"runner" yaml:"runner"`
	// The version of the runtime, such as 22 or 3.12. Each runner has its own default.
	RunnerVersion string `json:"runner_version,omitempty" yaml:"runner_version,omitempty" form:"runtime"`
	// How the image is built.
	Build Build `json:"build,omitempty,omitzero" yaml:"build,omitempty"`
	// The arguments that follow the entrypoint. ${NAME} is replaced by the value of a variable listed under env.
	// An argument that refers to an unset variable is left out.
	Args []string `json:"args,omitempty" yaml:"args,omitempty,flow"`
	// The folder in which the server starts, such as a mount. The default is the folder that contains the server.
	Workdir string `json:"workdir,omitempty" yaml:"workdir,omitempty" form:"absolute"`
	// If true, text on the server's stdout that is not JSON-RPC, such as a banner, is sent to stderr instead.
	FilterStdout bool `json:"filter_stdout,omitempty" yaml:"filter_stdout,omitempty"`
	// How clients connect to the server: stdio (the default), http (Streamable HTTP) or sse.
	// For a hosted server, it is http (the default) or sse.
	Transport string `json:"transport,omitempty" yaml:"transport,omitempty" jsonschema:"enum=stdio,enum=http,enum=sse"`
	// Where an http or sse server listens. It must listen on 0.0.0.0.
	HTTP *HTTP `json:"http,omitempty" yaml:"http,omitempty"`
	// How flakegen connects to a hosted server. Only for the runner remote.
	Remote *Connection `json:"remote,omitempty" yaml:"remote,omitempty"`
	// The environment variables that users can set. Other variables in the user's environment are not passed to the server.
	Env []Variable `json:"env,omitempty" yaml:"env,omitempty"`
	// The credentials without which the server is of little use, if required secrets under env do not say it all.
	Credentials Credentials `json:"credentials,omitempty,omitzero" yaml:"credentials,omitempty"`
	// The host folders that the server can use. Users choose each one with --mount, or with the variable <FLAKE>_<MOUNT>.
	Mounts []Mount `json:"mounts,omitempty" yaml:"mounts,omitempty"`
	// The folders in the container that are kept in named volumes between runs.
	State []string `json:"state,omitempty" yaml:"state,omitempty,flow" form:"absolute"`
	// What the server can connect to: open (the default), none, or a list of hosts, each as HOST or HOST:PORT.
	Network Network `json:"network,omitempty,omitzero" yaml:"network,omitempty"`
	// The ports on which the server waits for a browser login. flakegen forwards them from 127.0.0.1 on the user's machine.
	// List the folder that contains the tokens under state.
	CallbackPorts []int `json:"callback_ports,omitempty" yaml:"callback_ports,omitempty,flow" jsonschema:"minimum=1,maximum=65535"`
	// Exceptions to the hardened defaults. Each one is listed in the flake's README.
	Permissions Permissions `json:"permissions,omitempty,omitzero" yaml:"permissions,omitempty"`
	// Sidecars, which are services such as a database that run beside the server. Each key is that sidecar's host name.
	Services map[string]Sidecar `json:"services,omitempty" yaml:"services,omitempty" form:"name"`
	// The audit findings that a reviewer has accepted.
	Waivers []Waiver `json:"waivers,omitempty" yaml:"waivers,omitempty"`
	// The known vulnerabilities that a reviewer has accepted for a time.
	VulnerabilityWaivers []VulnerabilityWaiver `json:"vulnerability_waivers,omitempty" yaml:"vulnerability_waivers,omitempty"`
	// The names of the tools that the server must list. The command flakegen smoke --record writes them.
	Tools []string `json:"tools,omitempty" yaml:"tools,omitempty"`
	// The resources that the server offers. A server that has resources or prompts does not need to have tools.
	Resources []string `json:"resources,omitempty" yaml:"resources,omitempty"`
	// The prompts that the server offers.
	Prompts []string `json:"prompts,omitempty" yaml:"prompts,omitempty"`
	// Settings for the gate, which is the test that a flake must pass.
	Smoke Smoke `json:"smoke,omitempty,omitzero" yaml:"smoke,omitempty"`
	// If true, flakegen build --push publishes the image.
	PublishImage bool `json:"publish_image,omitempty" yaml:"publish_image,omitempty"`
	// Free-form metadata. flakegen keeps it but does not interpret it.
	Labels map[string]any `json:"labels,omitempty" yaml:"labels,omitempty"`
	// Free-form notes from a licence review. flakegen keeps them but does not interpret them.
	Compliance map[string]any `json:"compliance,omitempty" yaml:"compliance,omitempty"`
}

// Upstream pins the server. If package is set, repo and commit only say where the package comes from.
type Upstream struct {
	// Only for the runner remote. The URL of the hosted server. In its path and query, ${NAME} is replaced by the value of
	// a variable listed under env.
	URL string `json:"url,omitempty" yaml:"url,omitempty" form:"endpoint"`
	// The URL of the git repository, without credentials.
	Repo string `json:"repo,omitempty" yaml:"repo,omitempty" form:"repo"`
	// The commit, as 40 hexadecimal digits. It cannot be a branch or a tag.
	Commit string `json:"commit,omitempty" yaml:"commit,omitempty" form:"commit"`
	// The branch that flakegen update follows. The default is the repository's default branch.
	Branch string `json:"branch,omitempty" yaml:"branch,omitempty" form:"relative"`
	// A folder on this machine to build from, instead of a repository. Such a flake is unpinned, and cannot be published.
	Folder string `json:"folder,omitempty" yaml:"folder,omitempty" form:"hostpath"`
	// The checksum of that folder's files. The command flakegen update writes it.
	Checksum string `json:"checksum,omitempty" yaml:"checksum,omitempty" form:"checksum"`
	// The server's folder in the repository.
	Subpath string `json:"subpath,omitempty" yaml:"subpath,omitempty" form:"relative"`
	// The name of the published package in the runner's registry (npm, PyPI, Go modules or crates), or
	// GROUP:ARTIFACT for Maven.
	Package string `json:"package,omitempty" yaml:"package,omitempty" form:"published"`
	// The package's exact version.
	PackageVersion string `json:"package_version,omitempty" yaml:"package_version,omitempty" form:"version"`
	// Upstream's licence, as an SPDX expression.
	License string `json:"license,omitempty" yaml:"license,omitempty"`
	// True when upstream is no longer maintained.
	Archived bool `json:"archived,omitempty" yaml:"archived,omitempty"`
	// The flake to use in place of an archived one.
	ReplacedBy string `json:"replaced_by,omitempty" yaml:"replaced_by,omitempty" form:"name"`
}

// Build says how upstream becomes an image.
type Build struct {
	// This key is accepted so that manifests of the mcp-flakes project load. The keys under upstream decide how to build.
	Type string `json:"type,omitempty" yaml:"type,omitempty"`
	// The package manager that installs a repository's dependencies. The default is the one that install uses, or npm or uv.
	PackageManager string `json:"package_manager,omitempty" yaml:"package_manager,omitempty"`
	// The folder of the repository that contains the lock file. The default is the nearest such folder at or above subpath.
	Root string `json:"root,omitempty" yaml:"root,omitempty" form:"relative"`
	// The shell command that installs the dependencies. It runs in root. The default installs exactly what the lock file lists.
	Install string `json:"install,omitempty" yaml:"install,omitempty"`
	// The shell command that builds the server. It runs in subpath.
	Build string `json:"build,omitempty" yaml:"build,omitempty"`
	// What to build, relative to subpath: a Go main package, the name of a Rust binary, upstream's Dockerfile,
	// a requirements file for pip, or a JVM server's main class.
	Target string `json:"target,omitempty" yaml:"target,omitempty" form:"relative"`
	// The command that starts the server. It runs in subpath, or in /app for a package.
	// For Go and Rust, its first word is the name of the binary. For the JVM, it is java and its options, without a class.
	Entrypoint []string `json:"entrypoint,omitempty" yaml:"entrypoint,omitempty,flow"`
	// The Debian packages that the server needs when it runs.
	SystemPackages []string `json:"system_packages,omitempty" yaml:"system_packages,omitempty,flow" form:"debian"`
	// The Debian packages that only the build needs, such as a compiler.
	BuildPackages []string `json:"build_packages,omitempty" yaml:"build_packages,omitempty,flow" form:"debian"`
	// The dependencies that may run an npm install script or a Python source build. That code runs without a network.
	InstallScripts []string `json:"install_scripts,omitempty" yaml:"install_scripts,omitempty,flow" form:"package"`
	// Packages to lock in addition to those that upstream declares. Each one can have a version range.
	Dependencies []string `json:"dependencies,omitempty" yaml:"dependencies,omitempty,flow" form:"requirement"`
	// Node, Python and Go only. Dependencies that the lock raises to at least this version, each as NAME@VERSION, whatever
	// upstream asks for. The command flakegen update --dependency writes them.
	Lift []string `json:"lift,omitempty" yaml:"lift,omitempty,flow" form:"lift"`
	// The Python extras, Rust features or Maven profiles to enable.
	Extras []string `json:"extras,omitempty" yaml:"extras,omitempty,flow" form:"package"`
	// The npm scopes, such as "@acme", or the Python packages that come from a private registry. The build gets that
	// registry and its login from the user's own configuration of npm, pip or uv.
	Private []string `json:"private,omitempty" yaml:"private,omitempty,flow" form:"package"`
	// JVM only. The URLs of Maven repositories to ask, in this order, for files that Maven Central does not have.
	Repositories []string `json:"repositories,omitempty" yaml:"repositories,omitempty" form:"maven"`
	// If true, flakegen resolves its own lock although upstream has one. Use it when upstream's lock is out of date.
	Relock bool `json:"relock,omitempty" yaml:"relock,omitempty"`
	// Node only. If true, flakegen resolves a new lock without reading upstream's.
	// Use it when upstream's lock lists a version that the registry does not have.
	IgnoreLock bool `json:"ignore_lock,omitempty" yaml:"ignore_lock,omitempty"`
	// Node only. Development dependencies to leave out of flakegen's own lock, because the registry does not have them.
	OmitDev []string `json:"omit_dev,omitempty" yaml:"omit_dev,omitempty,flow" form:"package"`
	// Python only. Requirements to leave out of flakegen's own lock, such as packages for Windows.
	Omit []string `json:"omit,omitempty" yaml:"omit,omitempty,flow" form:"package"`
	// The lock may use versions published up to this day (YYYY-MM-DD). It applies only if it is after the release or commit.
	LockDate string `json:"lock_date,omitempty" yaml:"lock_date,omitempty" form:"date"`
	// Node only. If true, the image keeps development dependencies, source maps and type declarations.
	KeepDevFiles bool `json:"keep_dev_files,omitempty" yaml:"keep_dev_files,omitempty"`
	// Node packages only. If true, the server's modules are joined into one file, which starts sooner.
	// It needs smoke.calls, which show that the tools still work.
	Bundle bool `json:"bundle,omitempty" yaml:"bundle,omitempty"`
	// Python only. If true, the server runs from its source files, and the project is not installed as a package.
	InPlace bool `json:"in_place,omitempty" yaml:"in_place,omitempty"`
	// Environment variables with fixed values for the build stage.
	Env map[string]string `json:"env,omitempty" yaml:"env,omitempty" form:"variable"`
	// Increase this number to rebuild the image with newer Debian packages.
	Revision int `json:"revision,omitempty" yaml:"revision,omitempty" jsonschema:"minimum=0"`
}

// HTTP locates an http or sse server inside its container.
type HTTP struct {
	// The port in the container. It is published on 127.0.0.1. Set the variable <FLAKE>_PORT to use another port on the host.
	Port int `json:"port" yaml:"port" jsonschema:"minimum=1,maximum=65535"`
	// The path of the MCP endpoint. The default is /mcp, or /sse for the transport sse.
	Path string `json:"path,omitempty" yaml:"path,omitempty" form:"urlpath"`
	// A path that returns a 2xx status once the server is ready. Without it, the server is ready when its port is open.
	Ready string `json:"ready,omitempty" yaml:"ready,omitempty" form:"urlpath"`
	// The variable, listed under env, whose value clients send as a bearer token.
	BearerTokenEnv string `json:"bearer_token_env,omitempty" yaml:"bearer_token_env,omitempty" form:"variable"`
}

// Connection says how flakegen connects to a hosted server.
type Connection struct {
	// The HTTP headers to send. ${NAME} is replaced by the value of a variable listed under env.
	// A header that refers to an unset variable is left out.
	Headers map[string]string `json:"headers,omitempty" yaml:"headers,omitempty" form:"header"`
	// Set this if users log in with OAuth, through flakegen login. Write {} to discover all settings from the server.
	OAuth *OAuth `json:"oauth,omitempty" yaml:"oauth,omitempty"`
	// If true, the URL can use plain http although its host is not this machine. Nothing is then encrypted.
	AllowHTTP bool `json:"allow_http,omitempty" yaml:"allow_http,omitempty"`
}

// OAuth contains the settings of a login that cannot be discovered from the server.
type OAuth struct {
	// The scopes to ask for. The default is the scopes that the server names.
	Scopes []string `json:"scopes,omitempty" yaml:"scopes,omitempty,flow" form:"scope"`
	// The ID of a client that is already registered. Without it, flakegen registers itself at each login.
	ClientID string `json:"client_id,omitempty" yaml:"client_id,omitempty"`
	// The variable, listed under env, that contains the secret of that client.
	ClientSecretEnv string `json:"client_secret_env,omitempty" yaml:"client_secret_env,omitempty" form:"variable"`
	// The authorization server to log in at. The server must name it too. The default is the first one that the server names.
	Issuer string `json:"issuer,omitempty" yaml:"issuer,omitempty" form:"endpoint"`
	// The port in the redirect URI http://127.0.0.1:PORT/callback. The default is any free port.
	CallbackPort int `json:"callback_port,omitempty" yaml:"callback_port,omitempty" jsonschema:"minimum=1,maximum=65535"`
}

// Variable is one environment variable that users can set for the server.
type Variable struct {
	// The name that the server reads.
	Name string `json:"name" yaml:"name" form:"variable"`
	// If true, the server does not start without a value.
	Required bool `json:"required,omitempty" yaml:"required,omitempty"`
	// If true, the value is kept out of logs, reports and client configuration.
	Secret bool `json:"secret,omitempty" yaml:"secret,omitempty"`
	// The value to use when the user sets none. Without a default, the variable stays unset.
	Default string `json:"default,omitempty" yaml:"default,omitempty"`
	// Set this if the value is the path of a file or folder on the user's machine, or a sqlite:///PATH URL.
	// flakegen mounts that path for reading or for writing.
	File string `json:"file,omitempty" yaml:"file,omitempty" jsonschema:"enum=read,enum=write"`
	// A description for users.
	Description string `json:"description,omitempty" yaml:"description,omitempty"`
}

// Credentials lists the ways in which users can identify themselves to a server's service. Any one of them is enough.
type Credentials struct {
	// Each way, as the variables under env that are set together. The command flakegen install asks for one of them.
	OneOf [][]string `json:"one_of,omitempty" yaml:"one_of,omitempty,flow"`
	// If true, users can also log in through the server itself, after it has started.
	Login bool `json:"login,omitempty" yaml:"login,omitempty"`
}

// Mount is a host folder that the user chooses.
type Mount struct {
	// The mount's name, which is used in its variable and in the flag --mount.
	Name string `json:"name" yaml:"name" form:"name"`
	// The folder's path in the container. When flakegen starts the server, the folder also appears at its host path,
	// and the host path replaces this one in args, workdir and defaults.
	Target string `json:"target" yaml:"target" form:"absolute"`
	// If true, the server can change the folder.
	Writable bool `json:"writable,omitempty" yaml:"writable,omitempty"`
	// If true, the user does not have to choose a folder. Without one, the target is a volume that is kept between runs.
	Optional bool `json:"optional,omitempty" yaml:"optional,omitempty"`
	// If true, the user can choose several folders. An argument that equals the target is then repeated for each folder.
	Multiple bool `json:"multiple,omitempty" yaml:"multiple,omitempty"`
	// If true, the folder is a Git repository. flakegen then also passes in the user's Git identity,
	// and any history that is stored outside the folder, as it is for a worktree.
	Git bool `json:"git,omitempty" yaml:"git,omitempty"`
	// A description for users.
	Description string `json:"description,omitempty" yaml:"description,omitempty"`
}

// Permissions widen the hardened defaults.
type Permissions struct {
	// Additional folders that the server can write to. They start empty and are lost when it stops.
	Writable []string `json:"writable,omitempty" yaml:"writable,omitempty,flow" form:"absolute"`
	// Single files beside the server's code that it can write to, such as a log. They are lost when it stops.
	WritableFiles []string `json:"writable_files,omitempty" yaml:"writable_files,omitempty,flow" form:"absolute"`
	// Only for the runner dockerfile. If true, the server runs as uid 0 without capabilities.
	// Use it when upstream's image works for no other user.
	Root bool `json:"root,omitempty" yaml:"root,omitempty"`
	// The memory limit, such as 2g. The default is 1g.
	Memory string `json:"memory,omitempty" yaml:"memory,omitempty" form:"size"`
	// If true, the server can connect to the host as host.docker.internal.
	HostAccess bool `json:"host_access,omitempty" yaml:"host_access,omitempty"`
}

// Sidecar is a service that runs beside the server, without internet access or privileges.
type Sidecar struct {
	// The image, pinned by digest.
	Image string `json:"image" yaml:"image" form:"image"`
	// A command that replaces the image's command.
	Command []string `json:"command,omitempty" yaml:"command,omitempty,flow"`
	// The sidecar's environment variables. ${NAME} is replaced by the value of a variable listed under env.
	Environment map[string]string `json:"environment,omitempty" yaml:"environment,omitempty" form:"variable"`
	// A command that succeeds once the service is ready. The server waits for it.
	Healthcheck []string `json:"healthcheck,omitempty" yaml:"healthcheck,omitempty,flow"`
	// The sidecar's folders that are kept in named volumes.
	State []string `json:"state,omitempty" yaml:"state,omitempty,flow" form:"absolute"`
}

// Waiver accepts one kind of audit finding.
type Waiver struct {
	// The check's name, as flakegen audit prints it.
	Check string `json:"check" yaml:"check" form:"name"`
	// Why the finding is acceptable.
	Reason string `json:"reason" yaml:"reason"`
}

// VulnerabilityWaiver accepts one finding of flakegen scan.
type VulnerabilityWaiver struct {
	// The advisory's ID, or any of its aliases, such as a CVE number.
	ID string `json:"id" yaml:"id" form:"advisory"`
	// The last day (YYYY-MM-DD, in UTC) on which the waiver counts.
	Until string `json:"until" yaml:"until" form:"date"`
	// Why the finding is acceptable.
	Reason string `json:"reason" yaml:"reason" form:"reason"`
}

// Smoke configures the gate.
type Smoke struct {
	// Placeholder values for variables. Only the gate uses them.
	Env map[string]string `json:"env,omitempty" yaml:"env,omitempty" form:"variable"`
	// A shell command that runs in the image before the server starts. It can fill mounts, state and the gate's folder /smoke.
	Setup string `json:"setup,omitempty" yaml:"setup,omitempty"`
	// Temporary databases that the gate starts for a server which needs one to list its tools: postgres, redis or mysql.
	// Each name is also its host name. Users do not get them.
	Services []string `json:"services,omitempty" yaml:"services,omitempty,flow" form:"service"`
	// If true, the server lists its tools only with real credentials and a network. The gate then reports it as not checked,
	// unless it is run with --online.
	Online bool `json:"online,omitempty" yaml:"online,omitempty"`
	// How long the gate waits for each step, such as 90s.
	Timeout string `json:"timeout,omitempty" yaml:"timeout,omitempty" form:"duration"`
	// Tool calls that must succeed. They are made in order, in one session.
	Calls []Call `json:"calls,omitempty" yaml:"calls,omitempty"`
	// Words in the tools' titles and descriptions that are true only of the gate's settings, each with the words to record in
	// their place. Clients still get the server's own text.
	Reword map[string]string `json:"reword,omitempty" yaml:"reword,omitempty"`
	// Calls of tools that need an account or a service, each of which must try to connect to a host.
	// The probe makes them under the flake's network rule.
	Reaches []Reach `json:"reaches,omitempty" yaml:"reaches,omitempty"`
}

// Reach is a tool call that must try to connect to a host.
type Reach struct {
	// The tool's name.
	Tool string `json:"tool" yaml:"tool"`
	// The tool's arguments. Without this key, they are made up from the tool's input schema.
	Args map[string]any `json:"args,omitempty" yaml:"args,omitempty,flow"`
	// The host that the call must try, as HOST or HOST:PORT.
	Host string `json:"host" yaml:"host" form:"host"`
}

// Call is one tool call and what it must return.
type Call struct {
	// The tool's name.
	Tool string `json:"tool" yaml:"tool"`
	// The tool's arguments.
	Args map[string]any `json:"args,omitempty" yaml:"args,omitempty,flow"`
	// The checks that the answer must pass.
	Expect []Expectation `json:"expect,omitempty" yaml:"expect,omitempty"`
}

// Expectation checks one part of an answer.
type Expectation struct {
	// The path of a value in the answer, such as result.content[0].text.
	Target string `json:"target" yaml:"target"`
	// How to check the value. Set exactly one of contains, exact and regex.
	Matcher Matcher `json:"matcher" yaml:"matcher,flow"`
}

// Matcher compares a part of an answer.
type Matcher struct {
	// The value must contain this text.
	Contains *string `json:"contains,omitempty" yaml:"contains,omitempty"`
	// The value must equal this one.
	Exact any `json:"exact,omitempty" yaml:"exact,omitempty"`
	// The value must match this RE2 regular expression.
	Regex *string `json:"regex,omitempty" yaml:"regex,omitempty"`
}

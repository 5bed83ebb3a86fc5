package secret

import (
	"regexp"
	"strings"
)

var (
	// secretName matches a name that ends in a word for a secret, that has an unambiguous one
	// inside, or that is a database's address, which usually contains the password.
	secretName = regexp.MustCompile(`(^|_)(KEY|PASS|PWD|PAT|CREDENTIALS?|DSN|COOKIES?|JWT|` +
		`MNEMONIC|CONNECTION_STRING|HEADERS|AUTHORIZATION)` +
		`(_(JSON|B64|BASE64|STRING|VALUE|PROD|DEV|\d+))?$` +
		`|(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|API_?KEYS?|(ACCESS|PRIVATE|SECRET)_?KEY)($|_)` +
		`|(^|_)(DATABASE|DB|POSTGRES\w*|MONGO\w*|REDIS|MYSQL)_UR[LI]$`)
	// harmless matches a setting that is about a secret, and the keys that are not secrets.
	harmless = regexp.MustCompile(`(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|KEYS?)_(\w+_)?` +
		`(FILE|PATH|DIR|ID|ARN|NAME|UR[LI]|ENDPOINT|HEADER|TYPE|MODE|METHOD|LIMIT|COUNT|BUDGET|SIZE|LENGTH|TTL|TIMEOUT|EXPIR\w+|` +
		`SECONDS|MS|ENABLED|REQUIRED|CACHE|STORAGE|STORE|SCOPES?)$` +
		`|(^|_)(SORT|PARTITION|FOREIGN|CACHE|PROJECT|SPACE|PUBLIC)_KEY$|(^|_)(MAX|NUM)_HEADERS$`)
)

// Named reports whether the name of a variable, flag or URL parameter suggests that its value is a secret.
func Named(name string) bool {
	name = strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	return secretName.MatchString(name) && !harmless.MatchString(name)
}

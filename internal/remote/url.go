package remote

import (
	"cmp"
	"net"
	"net/url"
	"strings"

	"hivelite/internal/diag"
)

// target is what a URL says: jdbc:hive2://host:port/database;option=x?setting=x;setting=x#variable=x.
type target struct {
	address, database   string
	options             map[string]string // with keys in lower case
	settings, variables map[string]string
}

// parseURL keeps the URL out of its errors, since it may hold a password.
func parseURL(text string) (*target, error) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(text, "jdbc:"), "hive2://")
	rest, variables, _ := strings.Cut(rest, "#")
	rest, settings, _ := strings.Cut(rest, "?")
	rest, options, _ := strings.Cut(rest, ";")
	server, err := url.Parse("//" + rest)
	if !ok || err != nil || server.Hostname() == "" || server.User != nil || strings.Contains(server.Host, ",") {
		return nil, diag.Errorf(diag.Semantic, "the URL is not of the form jdbc:hive2://HOST:PORT/DATABASE")
	}
	t := &target{
		address:  net.JoinHostPort(server.Hostname(), cmp.Or(server.Port(), "10000")),
		database: cmp.Or(strings.Trim(server.Path, "/"), "default"),
		options:  map[string]string{}, settings: pairs(settings), variables: pairs(variables),
	}
	for key, value := range pairs(options) {
		t.options[strings.ToLower(key)] = value
	}
	return t, t.checkOptions()
}

func pairs(list string) map[string]string {
	values := map[string]string{}
	for pair := range strings.SplitSeq(list, ";") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			values[key] = value
		}
	}
	return values
}

func (t *target) is(option, value string) bool { return strings.EqualFold(t.options[option], value) }

// checkOptions refuses those that it would be wrong to pass over.
func (t *target) checkOptions() error {
	switch {
	case t.options["principal"] != "" || t.options["auth"] != "" && !t.is("auth", "noSasl") && !t.is("auth", "none") && !t.is("auth", "ldap"):
		return diag.Errorf(diag.Unsupported, "hivelite logs in only with a user and password, not with Kerberos or a token")
	case t.is("transportmode", "http"):
		return diag.Errorf(diag.Unsupported, "hivelite does not support transportMode=http").WithHint("use the server's binary port")
	case t.options["servicediscoverymode"] != "":
		return diag.Errorf(diag.Unsupported, "hivelite does not find servers through ZooKeeper").WithHint("name one server")
	case t.options["ssl"] != "" && !t.is("ssl", "true") && !t.is("ssl", "false"):
		return diag.Errorf(diag.Semantic, "the ssl option of the URL must be true or false")
	default:
		return nil
	}
}

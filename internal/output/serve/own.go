package serve

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
)

// OwnHostOnly answers only requests that name this server. Any web page can point a name of its own at 127.0.0.1,
// and could then read notes that are not yet published. Ports are not compared, as tunnels and containers change them.
// asked is the host that the user gave to listen on, and bound the address that it came to.
func OwnHostOnly(asked string, bound net.IP, next http.Handler) http.Handler {
	names := []string{"localhost", strings.ToLower(asked)}
	if machine, err := os.Hostname(); err == nil && !bound.IsLoopback() {
		names = append(names, strings.ToLower(machine), strings.ToLower(machine)+".local")
	}
	isOwn := func(host string) bool {
		if address := net.ParseIP(host); address != nil {
			return address.IsLoopback() || address.Equal(bound) || bound.IsUnspecified()
		}
		return host != "" && slices.Contains(names, host) || strings.HasSuffix(host, ".localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isOwn(strings.ToLower((&url.URL{Host: r.Host}).Hostname())) {
			next.ServeHTTP(w, r)
			return
		}
		http.Error(w, "relnotes serve answers only to its own address; see --addr", http.StatusForbidden)
	})
}

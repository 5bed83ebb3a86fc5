// Command egress plays both ends in the allow-list test: "serve" is a host, and any other
// arguments are places to reach, as in reach.mjs and reach.py.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

func main() {
	if os.Args[1] == "serve" {
		http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
			scheme := "http"
			if r.TLS != nil {
				scheme = "https"
			}
			_, _ = fmt.Fprintf(w, "hello from %s://%s.", scheme, r.Host)
		})
		go func() { log.Fatal(http.ListenAndServe(":80", nil)) }()
		log.Fatal(http.ListenAndServeTLS(":443", "/test/cert.pem", "/test/key.pem", nil))
	}
	for _, place := range os.Args[1:] {
		fmt.Println(place, reach(place))
	}
}

func reach(place string) any {
	if !strings.Contains(place, "://") {
		_, err := net.DialTimeout("tcp", place+":80", 5*time.Second)
		return err
	}
	response, err := http.Get(place)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return response.Status
	}
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

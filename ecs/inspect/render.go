package inspect

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"strconv"
	"sync"
	"time"
)

//go:embed page.html values.html style.css
var files embed.FS

// templates are parsed at the first request, so that a program which is never inspected pays nothing.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"link":     link,
		"grouped":  grouped,
		"size":     size,
		"duration": duration,
		"each":     func(total time.Duration, n uint64) time.Duration { return total / time.Duration(max(n, 1)) },
		"share":    func(part, whole int64) string { return fmt.Sprintf("%.1f", 100*float64(part)/float64(max(whole, 1))) },
		"next":     func(n int) int { return n + 1 },
		"left":     func(v value) int { return v.Len - len(v.Items) },
		"flat":     flat,
	}).ParseFS(files, "*"))
})

// document is what the templates see.
type document struct {
	*page
	// JSON is the address of the same page as JSON.
	JSON string
}

func respond(out http.ResponseWriter, status int, r *request, p *page) {
	var body bytes.Buffer
	var err error
	header := out.Header()
	if r.json {
		header.Set("Content-Type", "application/json")
		err = json.NewEncoder(&body).Encode(p)
	} else {
		header.Set("Content-Type", "text/html; charset=utf-8")
		err = templates().ExecuteTemplate(&body, "page.html", document{p, r.changed("format", "json")})
	}
	if err != nil {
		http.Error(out, "writing the page: "+err.Error(), http.StatusInternalServerError)
		return
	}
	if status == http.StatusMethodNotAllowed {
		header.Set("Allow", "GET, HEAD")
	}
	header.Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'self'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Length", strconv.Itoa(body.Len()))
	out.WriteHeader(status)
	_, _ = body.WriteTo(out) // it fails only if the client has gone
}

// grouped writes an integer of any type, which must not be negative, with commas between its thousands.
func grouped(n any) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func size(n int64) string {
	if n < 1024 {
		return fmt.Sprintf("%d B", n)
	}
	scaled, units := float64(n)/1024, "KMGT"
	for scaled >= 1024 && len(units) > 1 {
		scaled, units = scaled/1024, units[1:]
	}
	return fmt.Sprintf("%.1f %ciB", scaled, units[0])
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return "–"
	case d < time.Millisecond:
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	case d < time.Second:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// flat reports whether a value reads well on one line.
func flat(v value) bool {
	numbers := v.Kind == "list" && len(v.Items) > 0 && v.Items[0].Kind == "scalar"
	return len(v.Items) == 0 || numbers || width(v) <= 48
}

// width estimates the characters that a value takes on one line.
func width(v value) int {
	n := len(v.Name) + len(v.Text) + len(v.Label) + len(", ")
	for _, part := range v.Items {
		n += width(part)
	}
	if v.More != "" {
		n += len("... 100 more")
	}
	return n
}

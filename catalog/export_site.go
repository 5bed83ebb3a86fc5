package catalog

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"flakegen/generator"
	"flakegen/internal/base/quote"
	"flakegen/internal/base/ranking"
	"flakegen/internal/image/sbom"
	"flakegen/schema"
)

//go:embed site
var siteFiles embed.FS

// sitePage is the data for a page's template.
type sitePage struct {
	Listing
	Title string
	// Root is the relative path from the page to the site's top folder.
	Root string
	// Flake is nil on the other pages.
	Flake *Flake
}

// Site returns a static web site, which works from any folder and asks for nothing outside itself.
func (l Listing) Site(ctx context.Context) (*Export, error) {
	pages, err := template.New("").Funcs(template.FuncMap{
		"line": quote.Line, "text": siteText, "summary": summary, "category": category,
		"permissions": generator.Permissions, "tested": generator.Tested, "parameters": parameters, "claim": claim,
		"hasPrefix": strings.HasPrefix, "join": strings.Join, "count": quote.Count, "firstLine": firstLine,
	}).ParseFS(siteFiles, "site/*.html")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"search.js": ranking.Script(searchItems(l.Flakes))}
	for _, name := range []string{"site.css", "site.js", "index.js", "theme.js", "icon.svg"} {
		if files[name], err = siteFiles.ReadFile("site/" + name); err != nil {
			return nil, err
		}
	}
	render := func(name string, page sitePage) ([]byte, error) {
		page.Listing, page.Title = l, cmp.Or(l.Settings.Name, "MCP flakes")
		var out bytes.Buffer
		err := cmp.Or(ctx.Err(), pages.ExecuteTemplate(&out, name, page))
		return out.Bytes(), err
	}
	for _, flake := range l.Flakes {
		name := flake.Manifest.Name
		folder := "flakes/" + name + "/"
		if files[folder+"index.html"], err = render("flake.html", sitePage{Root: "../../", Flake: flake}); err != nil {
			return nil, err
		}
		if files[folder+name+".zip"], err = archive(flake); err != nil {
			return nil, err
		}
	}
	if l.PublicKey != nil {
		files[PublicKeyFile] = l.PublicKey
	}
	for _, name := range []string{"index.html", "start.html"} {
		if files[name], err = render(name, sitePage{}); err != nil {
			return nil, err
		}
	}
	return &Export{Files: files}, nil
}

// Categories lists each category once, in order.
func (p sitePage) Categories() []string {
	var names []string
	for _, flake := range p.Flakes {
		names = append(names, category(flake.Manifest))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// HasHosted reports whether any flake has no container.
func (p sitePage) HasHosted() bool {
	return slices.ContainsFunc(p.Flakes, func(f *Flake) bool { return f.Manifest.Kind().Hosted })
}

// Has reports whether the site has a page for a flake.
func (p sitePage) Has(name string) bool {
	return slices.ContainsFunc(p.Flakes, func(f *Flake) bool { return f.Manifest.Name == name })
}

// Pinning says what is and is not locked of the page's flake, as its README does.
func (p sitePage) Pinning() ([]string, error) {
	var lines []string
	for _, line := range generator.Pinning(p.Flake.Input) {
		lines = append(lines, withoutMarkdown.Replace(line))
	}
	packages, _, err := sbom.Packages(p.Flake.Lock)
	if len(packages) > 0 {
		lines = slices.Insert(lines, 0, "Its lock lists "+quote.Count(len(packages), "package")+", each at one version.")
	}
	return lines, err
}

var withoutMarkdown = strings.NewReplacer("**", "", "`", "", `\`, "")

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return quote.Short(quote.Line(line), 110)
}

func category(m *schema.Manifest) string { return cmp.Or(quote.Line(m.Category), "other") }

// siteText keeps line breaks and spells out what would be invisible.
func siteText(text string) string {
	return quote.Terminal(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")))
}

// claim describes a tool's effects, according to its annotations.
func claim(tool schema.Tool) string {
	switch h := hintsOf(tool); {
	case h.ReadOnly != nil && *h.ReadOnly:
		return "read-only"
	case h.Destructive != nil && *h.Destructive:
		return "destructive"
	}
	return ""
}

// archive packs the flake's folder, which is all that a reader without flakegen needs. flakegen itself also needs the
// catalog's settings, to arrive at the same image.
func archive(f *Flake) ([]byte, error) {
	own, err := f.Files()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, data := range own {
		files[f.Manifest.Name+"/"+name] = data
	}
	if !reflect.ValueOf(f.Catalog).IsZero() {
		if files["catalog.yaml"], err = yaml.Marshal(f.Catalog); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{
			Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC),
		}
		header.SetMode(0o644)
		file, err := packer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err = packer.Close()
	return out.Bytes(), err
}

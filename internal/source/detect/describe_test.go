package detect

import "testing"

func TestADescriptionIsNeitherACommentNorAList(t *testing.T) {
	for _, start := range []string{
		"<!--\n  ~ Copyright (c) 2026 the authors of notes\n\n  ~ See the licence file for terms\n-->",
		"* [How to install it](#install)\n  * [How to use it](#use)",
		"1. [How to install it](#install)\n2. [How to use it](#use)",
	} {
		readme := "# notes\n\n" + start + "\n\n**Notes** searches your notes. It is fast."
		if got := firstProse(readme); got != "Notes searches your notes" {
			t.Errorf("after %q, the description is %q", start, got)
		}
	}
}

func TestALicenceIsSpelledAsInTheSPDXList(t *testing.T) {
	for stated, want := range map[string]string{
		"APACHE-2.0": "Apache-2.0", "(MIT OR apache-2.0)": "MIT OR Apache-2.0", "UNLICENSED": "UNLICENSED", "GPL-3.0": "GPL-3.0",
	} {
		if got := spdx(stated); got != want {
			t.Errorf("%q became %q, not %q", stated, got, want)
		}
	}
}

func TestAProjectsHomeMayBeItsRepository(t *testing.T) {
	const repo = "https://github.com/example/notes"
	for _, label := range []string{"Home", "Homepage", "Home Page", "Source Code"} {
		if match := repoLabel.FindStringSubmatch(label + ", " + repo); match == nil || match[3] != repo {
			t.Errorf("the label %q gives %q", label, match)
		}
	}
}

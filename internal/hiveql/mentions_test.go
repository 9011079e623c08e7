package hiveql

import "testing"

// FuzzMentions checks that no script which the parser finds in a query's first SELECT goes unmentioned.
func FuzzMentions(f *testing.F) {
	f.Add("select transform (a) using /* x */ 'c' \"at\" as b from t ('k' == 'v')")
	f.Add("from t reduce a using 'cat'")
	f.Fuzz(func(t *testing.T, text string) {
		mentions := MentionsIn(text)
		if query, err := ParseQuery(text); err == nil {
			if body, ok := query.Body.(*Select); ok && body.Transform != nil && !mentions.Script {
				t.Errorf("the script in %q was missed", text)
			}
		}
	})
}

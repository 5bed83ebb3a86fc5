package ranking

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// What a word is worth in each field, before its rarity counts.
const (
	inName, inKeywords, inAbout = 10.0, 6.0, 7.0
	inPartName, inPartAbout     = 4.0, 3.0
	// minorShare is the part of those that a minor item keeps.
	minorShare = 0.8
)

// own stands for an item's own fields, where the number of a part is expected.
const own = -1

// A posting is the weight of one stem in one part of an item. It is whole, so that sums are the same in any order.
type posting struct{ item, part, weight int }

type index struct {
	// stems contains the stem of each word of the items.
	stems    map[string]string
	postings map[string][]posting
	// wanted chooses the words to index.
	wanted func(word string) bool
}

// newIndex reads the items on all cores. The result does not depend on their number.
func newIndex(items []Item, wanted func(word string) bool) index {
	shards := make([]index, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for s := range shards {
		shards[s] = index{map[string]string{}, map[string][]posting{}, wanted}
		group.Go(func() {
			for i := s; i < len(items); i += len(shards) {
				shards[s].add(i, items[i])
			}
		})
	}
	group.Wait()

	x := shards[0]
	for _, shard := range shards[1:] {
		maps.Copy(x.stems, shard.stems)
		for root, postings := range shard.postings {
			x.postings[root] = append(x.postings[root], postings...)
		}
	}
	for _, postings := range x.postings {
		slices.SortStableFunc(postings, func(a, b posting) int { return a.item - b.item })
		itemsWith := len(slices.CompactFunc(slices.Clone(postings), func(a, b posting) bool { return a.item == b.item }))
		rarity := math.Log(1 + float64(len(items))/float64(itemsWith))
		for i := range postings {
			postings[i].weight = 1 + int(float64(postings[i].weight)*rarity/100)
		}
	}
	return x
}

// add posts the words of the item at place i.
func (x index) add(i int, item Item) {
	weights := map[string]float64{}
	post := func(part int) {
		for root, weight := range weights {
			if item.Minor {
				weight *= minorShare
			}
			x.postings[root] = append(x.postings[root], posting{i, part, int(1000 * weight)})
		}
		clear(weights)
	}
	x.weigh(weights, withInnerWords(item.Name), inName, asName)
	x.weigh(weights, item.Keywords, inKeywords, asList)
	x.weigh(weights, item.About, inAbout, asProse)
	post(own)
	for p, part := range item.Parts {
		x.weigh(weights, withInnerWords(part.Name), inPartName, asName)
		x.weigh(weights, part.About, inPartAbout, asProse)
		post(p)
	}
}

// A style says how much a word matters that occurs count times in a field of that many words.
type style struct {
	share     func(count, length float64) float64
	stopWords bool
}

var (
	asName = style{func(_, length float64) float64 { return 1 / math.Sqrt(length) }, true}
	asList = style{func(_, _ float64) float64 { return 1 }, false}
	// As in BM25, repeating a word adds less and less, and a long text counts for less than a short one.
	asProse = style{func(count, length float64) float64 { return count / (count + 0.4 + length/40) }, false}
)

// weigh adds the words of one field to weights.
func (x index) weigh(weights map[string]float64, text string, worth float64, s style) {
	counts, length := map[string]int{}, 0
	for word := range wordsOf(text) {
		if length++; !x.wanted(word) {
			continue
		}
		if word = strings.ToLower(word); !s.stopWords && english.IsStopWord(word) {
			continue
		}
		root, known := x.stems[word]
		if !known {
			root = stem(word)
			x.stems[word] = root
		}
		counts[root]++
	}
	for root, count := range counts {
		weights[root] += worth * s.share(float64(count), float64(length))
	}
}

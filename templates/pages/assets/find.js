// Ranks the documents of an index for a query. This is Find of rba's internal/search, which makes the
// index and explains the figures. A test holds the two to the same results.
"use strict";

// finder returns a function from a query to its hits, the best first. A hit's places say where its words are.
function finder({ language, names, parts, titles, words: wordMentions, pairs: pairMentions }) {
  const [same, sameStem, synonym, sameStart, guess] = [10, 8, 5, 3, 1];
  const [shortestStem, shortestStart, shortestSlip] = [3, 3, 5];
  const letters = (word) => [...word];

  const stem = (word) => {
    for (const step of language.endings) {
      for (const { from, to } of step) {
        const replaced = word.slice(0, -from.length) + to;
        if (!word.endsWith(from) || letters(replaced).length < shortestStem) continue;
        word = replaced;
        break;
      }
    }
    return word;
  };

  const wordsOf = (text) => {
    // Letter by letter, as Go does it.
    text = letters(text).map((letter) => letters(letter.toLowerCase())[0]).join("");
    for (const { from, to } of language.spellings) text = text.replaceAll(from, to);
    return text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  };

  const isOneSlip = (typed, word) => {
    const [a, b] = [letters(typed), letters(word)];
    while (a.length && b.length && a[0] === b[0]) a.shift(), b.shift();
    while (a.length && b.length && a.at(-1) === b.at(-1)) a.pop(), b.pop();
    if (a.length === 2 && b.length === 2) return a[0] === b[1] && a[1] === b[0];
    return a.length <= 1 && b.length <= 1;
  };

  const synonymGroups = language.synonyms.map((group) => group.map(stem));
  let stems; // of every word of the index, from the first search on

  const wordsLike = (typed) => {
    stems ??= Object.keys(wordMentions).map((word) => [word, stem(word)]);
    const [own, length] = [stem(typed), letters(typed).length];
    const synonyms = synonymGroups.filter((group) => group.includes(own)).flat();
    const [likely, guesses] = [[], []];
    for (const [word, other] of stems) {
      if (word === typed) likely.push([word, same]);
      else if (other === own) likely.push([word, sameStem]);
      else if (synonyms.includes(other)) likely.push([word, synonym]);
      else if (word.startsWith(typed)) (length >= shortestStart ? likely : guesses).push([word, sameStart]);
      else if (word.includes(typed)) guesses.push([word, guess]);
      else if (length >= shortestSlip && isOneSlip(typed, word)) guesses.push([word, guess]);
    }
    return likely.length > 0 ? likely : guesses;
  };

  const scoresOf = (mentions, terms) => {
    const own = names.map(() => ({ score: 0 }));
    for (const [term, closeness] of terms) {
      const numbers = mentions[term] ?? [];
      for (let i = 0, document = 0; i < numbers.length; i += 3) {
        document += numbers[i];
        const score = numbers[i + 1] * closeness;
        if (score > own[document].score) own[document] = { score, place: titles[numbers[i + 2]] };
      }
    }
    const having = own.filter(({ score }) => score > 0).length;
    const rarity = 32 - Math.clz32(names.length / Math.max(having, 1));
    return own.map(({ score, place }, document) => {
      const ofParts = 2 * Math.max(0, ...(parts[document] ?? []).map((part) => own[part].score));
      return { score: Math.max(3 * score, ofParts) * rarity, place: place ?? "hooks" };
    });
  };

  return (query) => {
    const typed = wordsOf(query.match(/\[([a-z0-9-]+)\]/)?.[1] ?? query);
    const telling = typed.filter((word) => !language.fillers.includes(word));
    const words = telling.length > 0 ? telling : typed;

    const hits = names.map((name, document) => ({ document, isNamed: name === typed.join(" "), score: 0, places: [] }));
    words.forEach((word, i) => {
      scoresOf(wordMentions, wordsLike(word)).forEach(({ score, place }, document) => {
        hits[document].score += score;
        if (score > 0) hits[document].places.push(place);
      });
      if (i === 0) return;
      const pair = `${stem(words[i - 1])} ${stem(word)}`;
      scoresOf(pairMentions, [[pair, same]]).forEach(({ score }, document) => (hits[document].score += score));
    });
    return hits
      .filter(({ score }) => score > 0)
      .map((hit) => ({ ...hit, hasAll: hit.places.length === words.length }))
      .sort((a, b) => b.isNamed - a.isNamed || b.score - a.score);
  };
}

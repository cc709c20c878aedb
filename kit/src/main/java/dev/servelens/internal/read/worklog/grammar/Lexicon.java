package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Spellings;
import dev.servelens.internal.vocabulary.Spellings.Match;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts text into the phrases of the vocabulary, those of {@code grammar.txt}, and the user's own.
 */
public final class Lexicon {
  private static final String GRAMMAR = "/dev/servelens/worklog/grammar.txt";
  private static final Lexicon BUILT_IN = new Lexicon(Map.of());

  private final Spellings spellings;

  private Lexicon(Map<String, String> aliases) {
    Map<String, String> narrowed = new HashMap<>();
    aliases.forEach(
        (phrase, meaning) ->
            narrowed.put(
                new WorklogText("", phrase).plain(new Stretch(0, phrase.length())), meaning));
    spellings = Spellings.ofProse(GRAMMAR, narrowed);
  }

  /** With the user's words for a metric's column name or a setting, which replace built-in ones. */
  public static Lexicon with(Map<String, String> aliases) {
    return aliases.isEmpty() ? BUILT_IN : new Lexicon(aliases);
  }

  /** The tokens of a stretch of text, each phrase as long as the lexicon allows. */
  List<Token> tokens(WorklogText page, Stretch span) {
    List<Token> atoms = Atoms.of(page, span, spellings::knows);
    List<String> words = atoms.stream().map(Token::text).toList();
    List<Token> tokens = new ArrayList<>();
    for (int i = 0; i < atoms.size(); ) {
      Token atom = atoms.get(i);
      Match match = percentileOr(spellings.longest(words, i, any -> true), atoms, i);
      int end = atoms.get(match.end() - 1).end();
      Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
      if (match.senses().isEmpty() && last != null && continues(last, atom)) {
        tokens.set(
            tokens.size() - 1,
            new Token(last.type(), last.text() + atom.text(), last.start(), end, false, Map.of()));
      } else {
        Token.Type type = match.end() > i + 1 ? Token.Type.WORD : atom.type();
        tokens.add(new Token(type, atom.text(), atom.start(), end, atom.joined(), match.senses()));
      }
      i = match.end();
    }
    return tokens;
  }

  private static boolean continues(Token last, Token atom) {
    return last.senses().isEmpty() && last.isChinese() && atom.isChinese();
  }

  /** P0 is a priority and P40 a card. */
  private static Match percentileOr(Match phrase, List<Token> atoms, int at) {
    boolean scaled =
        at + 2 < atoms.size() && atoms.get(at + 2).joined() && atoms.get(at + 2).text().equals("k");
    if (scaled
        || phrase.end() > at + 1
        || at + 1 == atoms.size()
        || !atoms.get(at + 1).joined()
        || atoms.get(at + 1).type() != Token.Type.NUMBER) {
      return phrase;
    }
    String word = atoms.get(at).text() + atoms.get(at + 1).text();
    return Stat.spelt(word)
        .filter(stat -> !word.startsWith("p0") && !word.equals("p40"))
        .map(stat -> new Match(at + 2, Map.of(Sense.STAT, stat.name())))
        .orElse(phrase);
  }
}

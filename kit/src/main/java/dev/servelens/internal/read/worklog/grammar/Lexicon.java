package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The words that the grammar knows: those of {@code lexicon.txt}, and the user's own. Blanks,
 * hyphens, underscores, letter case, a plural's s and Traditional characters make no difference.
 */
public final class Lexicon {
  private static final String RESOURCE = "/dev/servelens/worklog/lexicon.txt";
  private static final Pattern PERCENTILE = Pattern.compile("[1-9]\\d?(?:\\.\\d{1,2})?");
  private static final Lexicon BUILT_IN = new Lexicon(Map.of());

  private final Node root = new Node();
  private final Set<String> words = new HashSet<>(Set.of("p"));
  private final Map<String, String> simplified = new HashMap<>();

  private static final class Node {
    final Map<String, Node> next = new HashMap<>();
    final Map<Sense, String> senses = new EnumMap<>(Sense.class);
  }

  private record Match(int end, Map<Sense, String> senses) {}

  private Lexicon(Map<String, String> aliases) {
    try (InputStream in = Objects.requireNonNull(Lexicon.class.getResourceAsStream(RESOURCE))) {
      new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(this::define);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    new TreeMap<>(aliases).forEach(this::alias);
  }

  /** With the user's words for a metric's column name or a setting, which replace built-in ones. */
  public static Lexicon with(Map<String, String> aliases) {
    return aliases.isEmpty() ? BUILT_IN : new Lexicon(aliases);
  }

  private void define(String line) {
    if (line.isBlank() || line.startsWith("#")) {
      return;
    }
    int cut = line.indexOf(" = ");
    String[] head = line.substring(0, cut).split(" ", 2);
    for (String phrase : line.substring(cut + " = ".length()).split(" \\| ", -1)) {
      if (head[0].equals("traditional")) {
        simplified.put(phrase.substring(0, 1), phrase.substring(1));
      } else {
        Sense sense = Sense.valueOf(head[0].toUpperCase(Locale.ROOT));
        nodeOf(phrase).senses.put(sense, head.length > 1 ? head[1] : "");
      }
    }
  }

  private void alias(String phrase, String meaning) {
    Map<Sense, String> senses = nodeOf(phrase).senses;
    senses.clear();
    Optional<Measure> measure = Measure.parse(meaning);
    if (measure.isPresent()) {
      senses.put(Sense.METRIC, measure.get().metric().name());
      if (!measure.get().stat().isPlain()) {
        senses.put(Sense.STAT, measure.get().stat().name());
      }
    } else if (Setting.isTextual(meaning)) {
      senses.put(Sense.NAMED, meaning);
    } else {
      senses.put(Sense.SETTING, meaning);
      senses.put(Sense.SUFFIX, meaning);
    }
  }

  private Node nodeOf(String phrase) {
    Node node = root;
    Stretch whole = new Stretch(0, phrase.length());
    for (Token atom :
        Atoms.of(new WorklogText("", phrase.toLowerCase(Locale.ROOT)), whole, any -> true)) {
      String word = simplified.getOrDefault(atom.text(), atom.text());
      words.add(word);
      node = node.next.computeIfAbsent(word, unused -> new Node());
    }
    return node;
  }

  /** The tokens of a stretch of text, each phrase as long as the lexicon allows. */
  List<Token> tokens(WorklogText page, Stretch span) {
    List<Token> atoms = Atoms.of(page, span, word -> words.contains(word) || isPlural(word));
    List<Token> tokens = new ArrayList<>();
    for (int i = 0; i < atoms.size(); ) {
      Token atom = atoms.get(i);
      Match match = isPercentile(atoms, i) ? percentile(atoms, i) : longest(atoms, i, true);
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

  private boolean isPlural(String word) {
    return word.length() > 3
        && word.endsWith("s")
        && words.contains(word.substring(0, word.length() - 1));
  }

  private Match longest(List<Token> atoms, int from, boolean yielding) {
    Match best = new Match(from + 1, Map.of());
    Node node = root;
    for (int i = from; i < atoms.size(); i++) {
      String word = atoms.get(i).text();
      Node next = node.next.get(simplified.getOrDefault(word, word));
      node =
          next == null && isPlural(word)
              ? node.next.get(word.substring(0, word.length() - 1))
              : next;
      if (node == null) {
        break;
      }
      if (!node.senses.isEmpty() && !(yielding && i > from && opensLonger(atoms, i))) {
        best = new Match(i + 1, node.senses);
      }
    }
    return best;
  }

  /** In "prompt tokens/s" the word "tokens" belongs to the unit, not to "prompt tokens". */
  private boolean opensLonger(List<Token> atoms, int at) {
    if (atoms.get(at).isChinese() || !atoms.get(at).type().equals(Token.Type.WORD)) {
      return false;
    }
    Match rival = longest(atoms, at, false);
    return rival.end() > at + 1
        && (rival.senses().containsKey(Sense.UNIT) || rival.senses().containsKey(Sense.METRIC));
  }

  private static boolean isPercentile(List<Token> atoms, int at) {
    return atoms.get(at).text().equals("p")
        && at + 1 < atoms.size()
        && atoms.get(at + 1).joined()
        && PERCENTILE.matcher(atoms.get(at + 1).text()).matches()
        && !atoms.get(at + 1).text().equals("40");
  }

  private static Match percentile(List<Token> atoms, int at) {
    return new Match(at + 2, Map.of(Sense.STAT, "p" + atoms.get(at + 1).text()));
  }
}

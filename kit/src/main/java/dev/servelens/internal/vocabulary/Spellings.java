package dev.servelens.internal.vocabulary;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The phrases of {@code spellings.txt} that hold in one place. Blanks, hyphens, underscores, letter
 * case and Traditional characters make no difference, nor does the s of a plural unit, or of any
 * plural in prose.
 */
public final class Spellings {
  private static final String TABLE = "/dev/servelens/vocabulary/spellings.txt";
  private static final Map<String, List<String>> LINES = new ConcurrentHashMap<>();
  private static final Map<Place, Spellings> BY_PLACE = new ConcurrentHashMap<>();

  /** Where a phrase stands. */
  public enum Place {
    /** A worklog's sentence. */
    PROSE,
    /** The name of a column or of a JSON field. */
    HEADER,
    /** A value, or a unit or a stat by itself. */
    CELL,
    /** The name of a file or folder. */
    PATH,
    /** The name of a column of GPU samples. */
    GPU,
    /** A flag or configuration key of any program; the places below add to it. */
    FLAG,
    LLAMA_CPP,
    VLLM,
    /** A benchmark's flag of one letter. */
    CLIENT;

    private boolean isFlag() {
      return compareTo(FLAG) >= 0;
    }
  }

  /** The senses of a phrase, none if it is not known, and the index of the word after it. */
  public record Match(int end, Map<Sense, String> senses) {}

  private static final class Node {
    final Map<String, Node> next = new HashMap<>();
    final Map<Sense, String> senses = new EnumMap<>(Sense.class);
  }

  private final Place place;
  private final Node root = new Node();
  private final Set<String> known = new HashSet<>(Set.of("p", "per"));
  private final Map<String, String> same = new HashMap<>();
  private final Map<String, Map<Sense, String>> names = new HashMap<>();
  private final Map<List<String>, List<String>> byWords = new HashMap<>();
  private final List<String> gaugeOrder = new ArrayList<>();

  private Spellings(Place place, String... tables) {
    this.place = place;
    for (String table : tables) {
      for (String line : LINES.computeIfAbsent(table, Spellings::lines)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          define(line.strip());
        }
      }
    }
  }

  /** Reads a place's phrases before they are asked for. */
  public static void preload(Place place) {
    in(place);
  }

  static Spellings in(Place place) {
    return BY_PLACE.computeIfAbsent(place, absent -> new Spellings(place, TABLE));
  }

  /**
   * The phrases of prose, with those of a further resource in the same form.
   *
   * @param aliases the user's words for a metric's column or a setting, which replace built-in ones
   */
  public static Spellings ofProse(String grammar, Map<String, String> aliases) {
    Spellings prose = new Spellings(Place.PROSE, TABLE, grammar);
    new TreeMap<>(aliases).forEach(prose::alias);
    return prose;
  }

  /** Runs of Latin letters, numbers and single other characters, in lower case. */
  static List<String> words(String phrase) {
    String text = phrase.toLowerCase(Locale.ROOT);
    char[] symbols = text.toCharArray();
    List<String> words = new ArrayList<>();
    for (int at = 0, end; at < symbols.length; at = end) {
      char first = symbols[at];
      end = endOfWord(symbols, at);
      boolean joint = first == '-' && isWordAt(text, at - 1) && isWordAt(text, end);
      if (!joint && first != '_' && !Character.isWhitespace(first)) {
        words.add(text.substring(at, end));
      }
    }
    return words;
  }

  /** Whether any phrase has this word. */
  public boolean knows(String word) {
    return known.contains(word) || isPlural(word);
  }

  /** The longest phrase that begins at a word and whose senses are wanted. */
  public Match longest(List<String> words, int from, Predicate<Map<Sense, String>> wanted) {
    return longest(words, from, wanted, true);
  }

  /** The senses of a whole name, whose words may be run together. */
  Map<Sense, String> of(String name) {
    return names.getOrDefault(squeezed(words(name)), Map.of());
  }

  /** The setting that a whole name stands for. */
  Optional<String> setting(String name) {
    return Optional.of(Sense.settingIn(of(name))).filter(setting -> !setting.isEmpty());
  }

  /** The name of a metric or a setting that has just these words, in whatever order. */
  Optional<List<String>> inOrder(List<String> words) {
    return Optional.ofNullable(byWords.get(sorted(words)));
  }

  /** How far down the table the name of something that a GPU reports stands. */
  int rank(String name) {
    return gaugeOrder.lastIndexOf(squeezed(words(name)));
  }

  private Match longest(
      List<String> words, int from, Predicate<Map<Sense, String>> wanted, boolean yielding) {
    Match best = new Match(from + 1, Map.of());
    Node node = root;
    for (int i = from; i < words.size(); i++) {
      String word = words.get(i);
      Node next = node.next.get(key(word, i > from));
      node = next == null && isPlural(word) ? node.next.get(key(singular(word), i > from)) : next;
      if (node == null) {
        break;
      }
      if (!node.senses.isEmpty()
          && wanted.test(node.senses)
          && !(yielding && i > from && opensLonger(words, i, node.senses))) {
        best = new Match(i + 1, node.senses);
      }
    }
    return best;
  }

  /**
   * In "prompt tokens/s" the word "tokens" belongs to the unit, not to "prompt tokens". In "first
   * token s" it does not, for a time has no such unit.
   */
  private boolean opensLonger(List<String> words, int at, Map<Sense, String> own) {
    if (!isLetter(words.get(at).charAt(0))) {
      return false;
    }
    Match rival = longest(words, at, any -> true, false);
    return rival.end() > at + 1
        && (rival.senses().containsKey(Sense.METRIC)
            || (rival.senses().containsKey(Sense.UNIT)
                && Sense.metricsIn(own).stream().noneMatch(Dimension.TIME::suits)));
  }

  private void define(String line) {
    int cut = line.indexOf(" = ");
    int mark = line.lastIndexOf(" @", cut);
    if (mark >= 0 && !holds(line.substring(mark + " @".length(), cut))) {
      return;
    }
    String[] head = line.substring(0, mark < 0 ? cut : mark).split(" ", 2);
    String value = head.length > 1 ? head[1] : "";
    Sense sense = Sense.valueOf(head[0].toUpperCase(Locale.ROOT));
    if (isAskedFor(sense, value)) {
      for (String phrase : line.substring(cut + " = ".length()).split("\\|", -1)) {
        define(phrase.strip(), sense, value);
      }
    }
  }

  private void define(String phrase, Sense sense, String value) {
    if (sense == Sense.TRADITIONAL) {
      same.put(phrase.substring(0, 1), phrase.substring(1));
    } else if (sense == Sense.SAME) {
      same.put(phrase, value);
      known.add(phrase);
    } else {
      put(words(phrase), sense, value);
      if (sense == Sense.UNIT
          && place != Place.PROSE
          && phrase.length() > "tps".length()
          && isLetter(phrase.charAt(0))
          && !phrase.contains("/")) {
        put(words(phrase + "s"), sense, value);
      }
    }
  }

  private void put(List<String> words, Sense sense, String value) {
    boolean naming =
        sense == Sense.ROLE
            || sense == Sense.SETTING
            || sense == Sense.COLUMN
            || sense == Sense.SWITCH
            || sense == Sense.NAMED;
    if (place == Place.PROSE || place == Place.HEADER || place == Place.GPU) {
      nodeOf(words).senses.put(sense, value);
    }
    if (place == Place.HEADER
        && words.size() > 1
        && (sense == Sense.METRIC || sense == Sense.SETTING)) {
      byWords.put(sorted(words), words);
    }
    if (place != Place.PROSE && (place != Place.HEADER || naming)) {
      String name = squeezed(words);
      name(name).put(sense, value);
      // Run together, "batchedtokens" no longer shows the word that has other spellings.
      String joined = words.size() == 1 ? words.get(0) : String.join("", words);
      if (!joined.equals(name) && !words.contains("s")) {
        name(joined).put(sense, value);
      }
      if (sense == Sense.GAUGE || sense == Sense.METRIC || sense == Sense.TOPIC) {
        gaugeOrder.add(name);
      }
    }
  }

  private Map<Sense, String> name(String squeezed) {
    return names.computeIfAbsent(squeezed, absent -> new EnumMap<>(Sense.class));
  }

  private boolean holds(String marks) {
    List<String> places = List.of(marks.toUpperCase(Locale.ROOT).split(",", -1));
    return places.contains(place.name()) || (place.isFlag() && places.contains(Place.FLAG.name()));
  }

  /** What a place can hold; a command that reads one small file should not pay for the rest. */
  private boolean isAskedFor(Sense sense, String value) {
    boolean worded = place == Place.PROSE || place == Place.HEADER;
    return switch (sense) {
      case TRADITIONAL, SAME -> true;
      case SETTING, SWITCH, NAMED -> place != Place.CELL && place != Place.GPU;
      case PREFIX, NEGATION -> place == Place.PROSE || place == Place.PATH;
      case SUFFIX, STATE, SCALE ->
          place == Place.PROSE || place == Place.PATH || place == Place.CELL;
      // A header needs no list of what is foreign, for any word that it does not know is.
      case UNIT ->
          place == Place.PROSE
              || place == Place.CELL
              || ((worded || place == Place.GPU) && !value.equals("foreign"));
      case OTHER -> place == Place.PROSE;
      case STAT -> worded || place == Place.CELL;
      case METRIC, TOPIC ->
          worded || (place == Place.GPU && (value.startsWith("gpu_") || value.startsWith("vram_")));
      case GAUGE, IMPLIES, NOISE -> worded || place == Place.GPU;
      default -> worded;
    };
  }

  private void alias(String phrase, String meaning) {
    Map<Sense, String> senses = nodeOf(words(phrase)).senses;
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

  private Node nodeOf(List<String> words) {
    Node node = root;
    for (String word : words) {
      known.add(word);
      node = node.next.computeIfAbsent(key(word, node != root), absent -> new Node());
    }
    return node;
  }

  private String key(String word, boolean within) {
    return within && word.equals("per") ? "/" : same.getOrDefault(word, word);
  }

  private String squeezed(List<String> words) {
    StringBuilder name = new StringBuilder();
    for (String word : words) {
      String key = key(word, !name.isEmpty());
      // Or req_s would run together into "requests".
      boolean perSecond =
          key.equals("s") && !name.isEmpty() && name.charAt(name.length() - 1) != '/';
      name.append(perSecond ? "/s" : key);
    }
    return name.toString();
  }

  private List<String> sorted(List<String> words) {
    String[] keys = new String[words.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key(words.get(i), true);
    }
    Arrays.sort(keys);
    return List.of(keys);
  }

  private boolean isPlural(String word) {
    return place == Place.PROSE
        && word.length() > 3
        && word.endsWith("s")
        && known.contains(singular(word));
  }

  private static String singular(String word) {
    return word.substring(0, word.length() - 1);
  }

  /**
   * A word goes on over an apostrophe and a number over a point, as "didn't" and 99.9 do. Every
   * phrase of the table passes here at each start, so it works on a bare array.
   */
  private static int endOfWord(char[] text, int from) {
    boolean letters = isLetter(text[from]);
    int end = from + 1;
    if (letters || Character.isDigit(text[from])) {
      for (; end < text.length; end++) {
        char next =
            text[end] == (letters ? '\'' : '.') && end + 1 < text.length
                ? text[end + 1]
                : text[end];
        if (letters ? next < 'a' || next > 'z' : !Character.isDigit(next)) {
          break;
        }
      }
    }
    return end;
  }

  private static boolean isWordAt(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }

  private static boolean isLetter(char c) {
    return c >= 'a' && c <= 'z';
  }

  private static List<String> lines(String resource) {
    try (InputStream in = Objects.requireNonNull(Spellings.class.getResourceAsStream(resource))) {
      return List.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}

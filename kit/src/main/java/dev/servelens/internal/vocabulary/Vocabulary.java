package dev.servelens.internal.vocabulary;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What names and written values mean. Every answer comes from the one table of {@link Spellings}.
 */
public final class Vocabulary {
  private static final Pattern HUMP =
      Pattern.compile(
          "(?<=[a-z]{2}|e2e)(?=[A-Z][a-z]|[A-Z]{2}|P\\d)|(?<=[A-Z]{3}|[a-z][A-Z][a-z])(?=[A-Z][a-z])");
  private static final Pattern BREAKS =
      Pattern.compile("(?:[^\\p{L}\\p{N}.]|(?<!\\d)\\.|\\.(?!\\d))");
  private static final Pattern COUNT_OF =
      Pattern.compile("^(?:number|nb|(?:number|num|no)_of)_(?!of_)");
  private static final Pattern WRAPPING =
      Pattern.compile(
          "^(?:mode|use|is|with|enabled?|flag|cfg|config|param|opt|server)_|_(?:enabled|on|flag|mode|setting)$");
  private static final Pattern BRACKETED = Pattern.compile("[(\\[（][^()\\[\\]（）]{0,40}+[)\\]）]");

  /**
   * A name read without the words that are not known.
   *
   * @param known the words that give the meaning
   * @param rest the others, joined by underscores
   */
  public record Partial(Meaning meaning, String known, String rest) {}

  private Vocabulary() {}

  /** What a column's name says by itself. A name with a word that is not known says nothing. */
  public static Meaning header(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    Optional<Meaning> canonical = Meaning.canonical(text).or(() -> Meaning.canonical(lower));
    // People call one request's tokens what our own tables call those of all.
    if (canonical.isPresent()
        && !lower.equals(Metric.INPUT_TOKENS.name())
        && !lower.equals(Metric.OUTPUT_TOKENS.name())) {
      return canonical.get();
    }
    String plain = plain(text);
    String role = Spellings.in(Spellings.Place.HEADER).of(plain).get(Sense.ROLE);
    if (role != null) {
      return Meaning.of(Meaning.Kind.valueOf(role.toUpperCase(Locale.ROOT)), plain);
    }
    HeaderWords words = HeaderWords.of(spaced(text));
    // Brackets gloss a setting's name, but "requests (failed)" are not all of them.
    String bare = plain(BRACKETED.matcher(text).replaceAll(" "));
    return asSetting(plain)
        .or(() -> asSetting(COUNT_OF.matcher(plain).replaceFirst("num_")))
        .or(words::meaning)
        .or(
            () ->
                asSetting(bare)
                    .filter(
                        any ->
                            !bare.equals("requests")
                                && setting(bare).filter(words::suits).isPresent()))
        .orElseGet(() -> new Meaning(Meaning.Kind.UNKNOWN, plain, words.stat(), words.unit()));
  }

  /**
   * What a name that says nothing would say without its strange words, if that is something
   * measured.
   */
  public static Optional<Partial> partly(String text) {
    Set<String> strange = HeaderWords.of(spaced(text)).strange();
    Map<Boolean, String> parts =
        Stream.of(plain(text).split("_"))
            .collect(
                Collectors.partitioningBy(
                    word -> Spellings.words(word).stream().anyMatch(strange::contains),
                    Collectors.joining("_")));
    String known = parts.getOrDefault(false, "");
    return Optional.of(new Partial(header(known), known, parts.getOrDefault(true, "")))
        .filter(partial -> !partial.rest().isEmpty() && partial.meaning().isMeasured());
  }

  /** What a header names beside a stat and a unit; empty if nothing. */
  public static String subject(String header) {
    return HeaderWords.of(spaced(header)).subject();
  }

  /** Whether every word of a name tells of a metric, a unit or a stat, or says nothing. */
  public static boolean isFamiliar(String header) {
    return HeaderWords.of(spaced(header)).isFamiliar();
  }

  /** A name in lower case with underscores. */
  public static String plain(String text) {
    return BREAKS
        .splitAsStream(spaced(text))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining("_"));
  }

  /** The setting that a column's or a field's name stands for. */
  public static Optional<String> setting(String name) {
    return Setting.isValid(name) && !Setting.isTag(name)
        ? Optional.of(name)
        : Spellings.in(Spellings.Place.HEADER)
            .setting(name.replace('.', '_'))
            .or(() -> negated(name))
            .or(() -> wrapped(name));
  }

  /** A server's number or switch within words that only say that it was set. */
  private static Optional<String> wrapped(String name) {
    return Optional.of(WRAPPING.matcher(name).replaceAll(""))
        .filter(bare -> !bare.equals(name))
        .flatMap(Spellings.in(Spellings.Place.HEADER)::setting)
        .filter(
            setting ->
                Setting.isCanonical(setting)
                    && Setting.isOfServer(setting)
                    && !Setting.isTextual(setting));
  }

  /**
   * The canonical setting that a flag of a server or a client sets, whatever its dashes and case.
   */
  public static Optional<String> flag(String flag) {
    String name = Setting.arg(flag).substring(Setting.ARG.length());
    boolean letter = flag.length() == 2 && flag.startsWith("-");
    return flagIn(letter ? Spellings.Place.CLIENT : Spellings.Place.FLAG, name)
        .or(() -> negated(name))
        .filter(Setting::isCanonical);
  }

  /**
   * The setting under which a server's flag is kept: the one that it spells, else {@code
   * arg.<name>}.
   *
   * @param engine one of {@link Engines}; it decides what the short flags mean
   * @param name in lower case with underscores
   */
  public static String serverFlag(@Nullable String engine, String name) {
    Spellings.Place place =
        Engines.VLLM.equals(engine)
            ? Spellings.Place.VLLM
            : Engines.LLAMA_CPP.equals(engine) || Engines.OLLAMA.equals(engine)
                ? Spellings.Place.LLAMA_CPP
                : Spellings.Place.FLAG;
    // A server's --max-concurrency or --max-tokens is a limit, and says nothing of the load that
    // came.
    return flagIn(place, name)
        .filter(
            setting ->
                setting.equals(name)
                    || setting.startsWith(Setting.ARG)
                    || Setting.isOfServer(setting))
        .orElse(Setting.ARG + name);
  }

  /**
   * What a written value means for a setting: 4K is 4096, and 开启 true. Anything else stays text.
   */
  public static Object value(String setting, String text) {
    if (Setting.isTextual(setting)) {
      return text;
    }
    if (SettingValues.isSwitch(setting)) {
      return state(text);
    }
    boolean counted = Setting.isCanonical(setting) || setting.equals(Setting.CONTEXT);
    // A comma that groups no thousands makes a list, and the 500M of an unknown setting may be
    // anything.
    return WrittenAmount.of(text, Notation.POINT)
        .filter(
            amount ->
                text.replace(",", "").contains(amount.digits())
                    && (counted || amount.scale() <= 1e4))
        .map(amount -> Values.normalise(amount.asSetting(setting)))
        .orElse(text);
  }

  /** True or false for a word such as "on" or "disabled"; anything else stays text. */
  public static Object state(String text) {
    String state = Spellings.in(Spellings.Place.CELL).of(text).get(Sense.STATE);
    return state == null ? text : Boolean.valueOf(state);
  }

  /** The settings that a name or a label spells, as {@code b512-np32} and 并发16 do. */
  public static Map<String, Object> stated(String name) {
    Map<String, Object> stated = new LinkedHashMap<>();
    for (NameMarks.Mark mark : NameMarks.of(name)) {
      if (mark.value() != null) {
        stated.put(mark.setting(), mark.value());
      }
    }
    return stated;
  }

  private static Optional<Meaning> asSetting(String name) {
    return setting(name)
        .map(
            setting ->
                setting.equals(Setting.arg(Meaning.BATCH))
                    ? Meaning.of(Meaning.Kind.OPEN, Meaning.BATCH)
                    : Meaning.of(Meaning.Kind.SETTING, name));
  }

  private static Optional<String> flagIn(Spellings.Place place, String name) {
    return Spellings.in(place)
        .setting(name.replace('.', '_'))
        .or(() -> Optional.of(name).filter(Setting::isValid));
  }

  /** The switch that {@code no_enable_prefix_caching} or {@code disable_radix_cache} turns off. */
  public static Optional<String> negated(String name) {
    String rest =
        name.startsWith("no_") || name.startsWith("disable_")
            ? name.substring(name.indexOf('_') + 1)
            : "";
    return rest.isEmpty()
        ? Optional.empty()
        : flagIn(Spellings.Place.FLAG, rest).filter(SettingValues::isSwitch);
  }

  private static String spaced(String text) {
    return HUMP.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT);
  }
}

package dev.servelens.internal.study;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Values;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks a study file and turns it into a {@link StudyFile}. Every refusal names its line. */
final class StudyFileParser {
  private static final List<String> KEYS =
      List.of(
          "format_version",
          "title",
          "time_zone",
          "ignore",
          "keep",
          "settings",
          "factors",
          "names",
          "paths",
          "links",
          "columns",
          "aliases",
          "targets",
          "scores",
          "thresholds",
          "baseline",
          "production",
          "lanes",
          "choose",
          "planned",
          "question",
          "headline",
          "decision",
          "notes",
          "demand",
          "gpu_price",
          "currency",
          "energy_rule",
          "track",
          "limits");
  private static final List<String> COLUMN_KEYS = List.of("files", "column", "as", "unit");
  private static final List<String> COLUMN_ROLES = List.of("label", "time", "status", "ignore");
  private static final List<String> LANGUAGES = List.of("en", Pins.CHINESE);
  private static final Glob EVERY_FILE = new Glob("**");
  private static final Pattern START_NUMBER = Pattern.compile("#(?<number>[1-9]\\d{0,5})$");

  private final Map<String, Node> fields;

  private StudyFileParser(Map<String, Node> fields) {
    this.fields = fields;
  }

  static StudyFile parse(Node top) {
    // A newer file may have keys that this version lacks, so the version is looked at first.
    top.entries().stream()
        .filter(entry -> entry.name().equals("format_version"))
        .forEach(StudyFileParser::checkVersion);
    StudyFileParser parser = new StudyFileParser(top.fields(KEYS));
    return new StudyFile(
        parser.field("title").map(Node::text),
        parser.reading(),
        parser.entries("settings").stream().map(StudyFileParser::settingRule).toList(),
        parser.items("paths").stream().map(item -> PathPattern.parse(item.stated())).toList(),
        parser.entries("links").stream().map(StudyFileParser::linkRule).toList(),
        parser.factors(),
        parser.wishes());
  }

  private static void checkVersion(Node version) {
    if (!Long.valueOf(StudyFile.FORMAT_VERSION).equals(Values.normalise(version.text()))) {
      throw version.error(
          Message.of("study.version")
              .with("found", version.text())
              .with("known", StudyFile.FORMAT_VERSION));
    }
  }

  private ReadOptions reading() {
    Limits limits = Limits.DEFAULTS;
    for (Node entry : entries("limits")) {
      limits = UserValues.raised(limits, entry.name(), entry.stated());
    }
    Map<String, String> aliases = new LinkedHashMap<>();
    for (Node entry : entries("aliases")) {
      aliases.put(entry.key().toLowerCase(Locale.ROOT), meaning(entry, List.of()));
    }
    return new ReadOptions(
        zone().orElse(ZoneOffset.UTC),
        items("columns").stream().map(StudyFileParser::columnRule).toList(),
        Collections.unmodifiableMap(aliases),
        globs("ignore"),
        globs("keep"),
        limits);
  }

  private Optional<ZoneId> zone() {
    return field("time_zone").map(zone -> UserValues.zone(zone.stated()));
  }

  private Wishes wishes() {
    return new Wishes(
        items("targets").stream().map(Node::stated).toList(),
        named("scores", Node::key),
        named("thresholds", Node::name),
        field("baseline").map(Node::stated),
        field("gpu_price").stream().mapToDouble(StudyFileParser::price).findFirst(),
        field("currency").map(Node::text).orElse(""),
        field("energy_rule").map(Node::stated),
        items("track").stream().map(Node::stated).toList(),
        names(),
        List.of(),
        named("demand", Node::name),
        pins(),
        zone(),
        OptionalDouble.empty());
  }

  private Pins pins() {
    Pins pins = Pins.NONE;
    for (Pins.Kind kind : Pins.Kind.values()) {
      boolean keyed = kind == Pins.Kind.LANES;
      List<Node> given = kind.isSingle() ? field(kind.key()).stream().toList() : items(kind.key());
      for (Node node : keyed ? entries(kind.key()) : given) {
        if (kind.isText() && node.isMapping()) {
          Map<String, Node> texts = node.fields(LANGUAGES);
          String name = "";
          for (Node text : LANGUAGES.stream().map(texts::get).filter(Objects::nonNull).toList()) {
            pins = pins.with(kind, name, text.stated());
            name = Pins.CHINESE;
          }
        } else {
          pins = pins.with(kind, keyed ? node.key() : "", node.stated());
        }
      }
    }
    return pins;
  }

  /** An entry that only repeats a name changes nothing, whether or not the study still has it. */
  private Map<String, Stated> names() {
    Map<String, Stated> names = new LinkedHashMap<>(named("names", Node::key));
    names.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue().text()));
    return Collections.unmodifiableMap(names);
  }

  private Map<String, Stated> factors() {
    Map<String, Stated> factors = new LinkedHashMap<>();
    for (Node entry : entries("factors")) {
      if (!entry.text().equals(entry.key())) {
        String meant =
            entry.text().equalsIgnoreCase(StudyFile.NO_FACTOR)
                ? StudyFile.NO_FACTOR
                : UserValues.settingName(entry.text(), entry.origin());
        String guessed =
            Setting.isValid(entry.key())
                ? entry.key()
                : UserValues.settingName(entry.key(), entry.origin());
        factors.put(guessed, new Stated(meant, entry.origin()));
      }
    }
    return Collections.unmodifiableMap(factors);
  }

  private List<Glob> globs(String key) {
    return items(key).stream().map(item -> new Glob(item.text())).toList();
  }

  private static double price(Node node) {
    if (Values.normalise(node.text()) instanceof Number number
        && number.doubleValue() >= 0
        && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw node.error(
        Message.of("join.not_positive").with("name", node.key()).with("value", node.text()));
  }

  /** An entry is one setting for every file, or a glob with the settings of its files. */
  private static StudyFile.SettingRule settingRule(Node entry) {
    Settings.Builder settings = Settings.builder();
    for (Node setting : entry.isMapping() ? entry.entries() : List.of(entry)) {
      UserValues.put(settings, setting.key(), setting.stated(), Basis.USER);
    }
    Glob files = entry.isMapping() ? new Glob(entry.key()) : EVERY_FILE;
    return new StudyFile.SettingRule(files, settings.build(), entry.origin());
  }

  private static StudyFile.LinkRule linkRule(Node entry) {
    Matcher start = START_NUMBER.matcher(entry.text());
    int number = start.find() ? Integer.parseInt(start.group("number")) : 0;
    return new StudyFile.LinkRule(
        new Glob(entry.key()), new Glob(start.replaceFirst("")), number, entry.origin());
  }

  private static ReadOptions.ColumnRule columnRule(Node item) {
    Map<String, Node> rule = item.fields(COLUMN_KEYS);
    Node files = rule.get("files");
    Node column = rule.get("column");
    Node meaning = rule.get("as");
    Node unit = rule.get("unit");
    if (column == null || (meaning == null && unit == null)) {
      throw item.error(Message.of("study.column_rule"));
    }
    return new ReadOptions.ColumnRule(
        files == null ? EVERY_FILE : new Glob(files.text()),
        column.text(),
        meaning == null ? null : meaning(meaning, COLUMN_ROLES),
        unit == null ? null : unit.text(),
        item.origin());
  }

  private static String meaning(Node node, List<String> roles) {
    String name = node.text().toLowerCase(Locale.ROOT);
    if (roles.contains(name) || Setting.isValid(name) || Measure.parse(name).isPresent()) {
      return name;
    }
    List<String> known = new ArrayList<>(roles);
    known.addAll(Setting.CANONICAL);
    Metric.canonical().forEach(metric -> known.add(metric.name()));
    throw node.error(
        Message.of("study.unknown_meaning")
            .with("name", node.text())
            .with("nearest", Spelling.nearest(name, known)));
  }

  private Map<String, Stated> named(String key, Function<Node, String> name) {
    Map<String, Stated> named = new LinkedHashMap<>();
    entries(key).forEach(entry -> named.put(name.apply(entry), entry.stated()));
    return Collections.unmodifiableMap(named);
  }

  private Optional<Node> field(String key) {
    return Optional.ofNullable(fields.get(key));
  }

  private List<Node> items(String key) {
    return field(key).map(Node::items).orElse(List.of());
  }

  private List<Node> entries(String key) {
    return field(key).map(Node::entries).orElse(List.of());
  }
}

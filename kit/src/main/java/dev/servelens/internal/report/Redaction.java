package dev.servelens.internal.report;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rewriter;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replaces addresses, host names, user names and local paths, the same value by the same
 * placeholder. A path keeps its last name, which is often all that tells two models apart.
 */
public final class Redaction {
  private static final String WORD = "[\\p{Alnum}_-]";
  private static final String NAME = "[^\\s/\\\\\"'`<>|,;:()\\[\\]{}，。；]";
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?<scheme>\\b[a-z][a-z0-9+]{1,15}://)(?:[^\\s/@]{1,200}@)?(?<urlHost>\\[[\\p{XDigit}:.]{2,45}]|[\\w.-]{1,253}+)(?<urlPath>(?::\\d{1,5})?/[^\\s\"'<>)]{0,2000}+)?"
              + "|(?<![\\w.-])(?<login>[\\w.-]{1,64}+)@(?<loginHost>[A-Za-z][\\w.-]{2,253}+)"
              + "|(?<![\\w.<>)/%-])(?<path>(?:(?:~|file://)?/(?!v\\d/|api/)|\\b[A-Za-z]:[\\\\/]|\\\\\\\\)(?:"
              + NAME
              + "{1,255}+[\\\\/]{1,2}+){0,60}+"
              + NAME
              + "{0,255}+)"
              + "|(?<![\\w.])(?<ip>(?:[1-9]\\d{0,2}+)(?:\\.\\d{1,3}+){3})(?!\\w|\\.\\d)"
              + "|(?<![\\w:])(?<ip6>(?:\\p{XDigit}{1,4}+:){7}\\p{XDigit}{1,4}+|(?:\\p{XDigit}{1,4}+:){1,6}+(?::\\p{XDigit}{1,4}+){1,6}+)(?![\\w:])"
              + "|(?<![\\w.-])(?<domain>(?:"
              + WORD
              + "{1,63}+\\.){1,8}(?:com|net|org|edu|gov|io|ai|cn|de|uk|jp|cloud|local|localdomain|lan|home|internal|intra|corp|svc|cluster|example|test))(?![\\w-]|\\.\\w)"
              + "|(?<word>[\\p{Alnum}_][\\w-]{0,100}+)");
  private static final Pattern HOME =
      Pattern.compile("(?i)[\\\\/](?:home|users)\\d?[\\\\/]{1,2}(?<user>[\\w.-]{1,64})");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?i)\\b(?:(?<user>user(?:name)?)|host(?:name)?|node)[\"']?\\s?[=:]\\s?[\"']?(?<name>[a-z][\\w.-]{2,63}+)"
              + "|\\b(?:to|from|at|on) (?<peer>[a-z][\\w-]{2,63}+):\\d{2,5}\\b");
  private static final Pattern HOST_SETTING =
      Pattern.compile("[._](?:host|hostname|node|node_name|addr|address|ip)$");
  private static final Pattern USER_SETTING = Pattern.compile("[._](?:user|username)$");
  private static final Set<String> COMMON =
      Set.of("root", "user", "admin", "localhost", "none", "null", "true", "false", "auto");

  private final RelativePaths inputs;
  private final Map<String, String> placeholders = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /** Names that are private wherever they stand, each with its kind. */
  private final Map<String, String> names = new HashMap<>();

  private final Map<String, String> done = new ConcurrentHashMap<>();

  public Redaction(List<Dataset> studies) {
    inputs = new RelativePaths(studies);
    for (Dataset study : studies) {
      study.facts(InputFile.class).forEach(file -> learn(file.file()));
      study.runs().forEach(run -> learn(run.settings()));
      study.starts().forEach(start -> learn(start.settings()));
    }
  }

  /** The document with placeholders, numbered in the order in which they first occur. */
  public Document of(Document document) {
    Set<String> texts = new LinkedHashSet<>();
    Document watched =
        new Rewriter(
                text -> {
                  texts.add(text);
                  return text;
                })
            .document(document);
    watched.everyTable().forEach(Redaction::readText);
    texts.forEach(this::learn);
    texts.forEach(this::text);
    return new Rewriter(this::text).document(document);
  }

  public Message of(Message message) {
    return new Rewriter(this::text).message(message);
  }

  private static void readText(Rows rows) {
    for (int column = 0; column < rows.columns().size(); column++) {
      Column.Type type = rows.columns().get(column).type();
      for (int row = 0;
          row < rows.size() && (type == Column.Type.TEXT || type == Column.Type.SETTING);
          row++) {
        rows.value(row, column);
      }
    }
  }

  private void learn(Settings settings) {
    for (String name : settings.names()) {
      if (settings.value(name) instanceof String text) {
        learn(text);
        if (HOST_SETTING.matcher(name).find()) {
          know("host", text.replaceFirst(":\\d+$", ""));
        } else if (USER_SETTING.matcher(name).find()) {
          know("user", text);
        }
      }
    }
  }

  private void learn(String text) {
    HOME.matcher(text).results().forEach(home -> know("user", home.group(1)));
    Matcher named = NAMED.matcher(text);
    while (named.find()) {
      know(
          named.group("user") != null ? "user" : "host",
          Objects.requireNonNullElseGet(named.group("name"), () -> named.group("peer")));
    }
    Matcher found = PRIVATE.matcher(text);
    while (found.find()) {
      know("user", found.group("login"));
      know("host", found.group("loginHost"));
      know("host", found.group("urlHost"));
    }
  }

  private void know(String kind, @Nullable String name) {
    if (name != null && name.length() > 2 && !COMMON.contains(name.toLowerCase(Locale.ROOT))) {
      names.putIfAbsent(name.toLowerCase(Locale.ROOT), kind);
    }
  }

  private String text(String text) {
    return done.computeIfAbsent(text, key -> replaced(inputs.apply(key)));
  }

  private synchronized String replaced(String text) {
    String kind = names.get(text.toLowerCase(Locale.ROOT));
    if (kind != null) {
      return kind.equals("host") ? host(text) : placeholder(kind, text);
    }
    Matcher found = PRIVATE.matcher(text);
    return found.replaceAll(unused -> Matcher.quoteReplacement(replacement(found)));
  }

  private String replacement(Matcher found) {
    if (found.group("word") != null) {
      return word(found.group());
    } else if (found.group("path") != null) {
      return path(found.group());
    } else if (found.group("login") != null) {
      return placeholder("user", found.group("login")) + "@" + host(found.group("loginHost"));
    } else if (found.group("scheme") != null) {
      String rest = Objects.requireNonNullElse(found.group("urlPath"), "");
      return found.group("scheme") + host(found.group("urlHost")) + words(rest);
    }
    return host(found.group());
  }

  private String words(String text) {
    return Arrays.stream(text.split("/", -1)).map(this::word).collect(Collectors.joining("/"));
  }

  /** A known name, alone or as a part of a longer one such as {@code alice_run3}. */
  private String word(String word) {
    String changed = word;
    for (Map.Entry<String, String> name : new TreeMap<>(names).descendingMap().entrySet()) {
      int at = changed.toLowerCase(Locale.ROOT).indexOf(name.getKey());
      int end = at + name.getKey().length();
      if (at >= 0 && end <= changed.length() && isEdge(changed, at - 1) && isEdge(changed, end)) {
        changed =
            changed.substring(0, at)
                + placeholder(name.getValue(), name.getKey())
                + changed.substring(end);
      }
    }
    return changed;
  }

  private static boolean isEdge(String text, int at) {
    return at < 0 || at >= text.length() || !Character.isLetterOrDigit(text.charAt(at));
  }

  private String path(String path) {
    String bare = path.replaceFirst("[\\\\/]+$", "");
    int cut = Math.max(bare.lastIndexOf('/'), bare.lastIndexOf('\\'));
    return cut < 1
        ? words(path)
        : placeholder("path", bare.substring(0, cut)) + "/" + word(bare.substring(cut + 1));
  }

  private String host(String host) {
    boolean address = host.contains(":") || host.chars().noneMatch(Character::isLetter);
    return placeholder(address ? "address" : "host", host.replace("[", "").replace("]", ""));
  }

  private String placeholder(String kind, String value) {
    return placeholders.computeIfAbsent(
        kind + " " + value.toLowerCase(Locale.ROOT),
        key -> "[" + kind + "-" + counts.merge(kind, 1, Integer::sum) + "]");
  }
}

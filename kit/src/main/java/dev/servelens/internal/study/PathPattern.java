package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The user's own way of spelling settings in paths, such as {@code
 * t{max_num_batched_tokens}/u{concurrency}-*}. It may begin at any folder.
 */
public final class PathPattern {
  private static final Pattern HOLE = Pattern.compile("\\{(?<name>[^{}]{1,100})}|\\*++");
  private static final String NAME_ENDS = "(?=\\.[A-Za-z]|/|$)";

  private final Pattern pattern;
  private final List<String> names;

  private PathPattern(Pattern pattern, List<String> names) {
    this.pattern = pattern;
    this.names = names;
  }

  /** Each hole ends at the first occurrence of the text after it, which keeps matching linear. */
  static PathPattern parse(Stated written) {
    String text = written.text().replace('\\', '/');
    List<MatchResult> holes = HOLE.matcher(text).results().toList();
    List<String> names = new ArrayList<>();
    StringBuilder regex = new StringBuilder("(?:^|/)");
    regex.append(Pattern.quote(holes.isEmpty() ? text : text.substring(0, holes.get(0).start())));
    for (int i = 0; i < holes.size(); i++) {
      MatchResult hole = holes.get(i);
      boolean last = i + 1 == holes.size();
      String after = text.substring(hole.end(), last ? text.length() : holes.get(i + 1).start());
      String name = hole.group(1);
      if (name != null) {
        names.add(UserValues.settingName(name, written.origin()));
      }
      if (after.isEmpty() && !last) {
        throw new InputException(written.origin(), Message.of("study.path_pattern"));
      }
      regex
          .append(name == null ? "(?>[^/]*?" : "(?>([^/]+?)")
          .append(after.isEmpty() ? NAME_ENDS : Pattern.quote(after))
          .append(')');
    }
    if (names.isEmpty()) {
      throw new InputException(written.origin(), Message.of("study.path_pattern"));
    }
    return new PathPattern(Pattern.compile(regex.toString()), List.copyOf(names));
  }

  /** The settings in a path; none unless every one has a value of its type. */
  public Settings settingsIn(String path, Origin origin) {
    Matcher matcher = pattern.matcher(path);
    if (!matcher.find()) {
      return Settings.EMPTY;
    }
    Settings.Builder settings = Settings.builder();
    for (int i = 0; i < names.size(); i++) {
      Optional<Object> value = UserValues.typed(names.get(i), matcher.group(i + 1));
      if (value.isEmpty()) {
        return Settings.EMPTY;
      }
      settings.put(names.get(i), value.get(), Basis.PATH, origin);
    }
    return settings.build();
  }
}

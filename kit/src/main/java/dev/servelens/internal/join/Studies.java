package dev.servelens.internal.join;

import dev.servelens.internal.core.Basis;
import dev.servelens.internal.core.Fact;
import dev.servelens.internal.core.InputException;
import dev.servelens.internal.core.InputFile;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Settings;
import dev.servelens.internal.core.Stated;
import dev.servelens.internal.join.names.Places;
import dev.servelens.internal.join.studyfile.UserValues;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Reading;
import dev.servelens.internal.read.source.Limits;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Reads and joins a study. */
public final class Studies {
  private static final int MOST_REASONS = 3;

  private Studies() {}

  public static Dataset load(List<String> paths) {
    return load(paths, LoadOptions.DEFAULTS);
  }

  /**
   * Reads the paths as one study.
   *
   * @throws InputException when a path is missing, the user's words hold a mistake, or no file is
   *     readable
   */
  public static Dataset load(List<String> paths, LoadOptions options) {
    if (paths.isEmpty()) {
      throw new InputException(Message.of("join.no_path"));
    }
    Settings typed = typedSettings(options);
    List<Root> roots = Root.of(paths);
    List<Fact> read =
        Reading.read(
            roots.stream()
                .map(
                    root ->
                        new Reading.Root(root.argument(), root.prefix(), reading(root, options)))
                .toList(),
            options.excluded(),
            options.progress());
    List<InputFile> files = Facts.of(InputFile.class, read);
    check(files, paths, options.strict());

    Wishes wishes = options.wishes();
    for (Root root : roots) {
      wishes = wishes.over(root.studyFile().wishes());
    }
    if (options.raw()) {
      return Dataset.of(title(roots), wishes, Joining.raw(read, typed));
    }
    Statements statements = new Statements(roots, typed, new Places(read));
    List<Fact> joined = new ArrayList<>(Joining.join(read, statements));
    joined.addAll(statements.idleRules(files));
    return Dataset.of(title(roots), wishes, joined);
  }

  private static Settings typedSettings(LoadOptions options) {
    Settings.Builder settings = Settings.builder();
    for (String text : options.settings()) {
      Assignment pair = Assignment.parse("--set", text);
      UserValues.put(settings, pair.name(), Stated.typed(pair.value()), Basis.USER);
    }
    return settings.build();
  }

  private static ReadOptions reading(Root root, LoadOptions options) {
    ReadOptions stored = root.studyFile().reading();
    Limits limits = stored.limits();
    for (String text : options.limits()) {
      Assignment pair = Assignment.parse("--limit", text);
      limits = UserValues.raised(limits, pair.name(), Stated.typed(pair.value()));
    }
    ZoneId zone = options.zone().map(Stated::typed).map(UserValues::zone).orElse(stored.zone());
    return new ReadOptions(zone, stored.columns(), stored.aliases(), stored.ignored(), limits);
  }

  private static void check(List<InputFile> files, List<String> paths, boolean strict) {
    List<InputFile> damaged = files.stream().filter(InputFile::isDamaged).toList();
    if (strict && !damaged.isEmpty()) {
      throw new InputException(
          Message.of("join.strict")
              .with("count", damaged.size())
              .with("reasons", reasons(damaged)));
    }
    if (files.stream().noneMatch(Studies::wasRead)) {
      List<InputFile> explained =
          damaged.isEmpty()
              ? files.stream().filter(file -> !file.notes().isEmpty()).toList()
              : damaged;
      throw new InputException(
          Message.of("join.nothing_readable")
              .with("paths", paths.subList(0, Math.min(paths.size(), MOST_REASONS)))
              .with("count", files.size())
              .with("reasons", reasons(explained)));
    }
  }

  private static boolean wasRead(InputFile file) {
    return (file.status() == InputFile.Status.READ || file.status() == InputFile.Status.PARTIAL)
        && !file.format().equals("study-file");
  }

  private static List<Message> reasons(List<InputFile> files) {
    return files.stream().limit(MOST_REASONS).map(InputFile::problem).toList();
  }

  private static String title(List<Root> roots) {
    List<String> titles =
        roots.stream()
            .map(root -> root.studyFile().title().orElseGet(root::name))
            .distinct()
            .toList();
    if (titles.size() <= MOST_REASONS) {
      return String.join(" + ", titles);
    }
    List<String> folders = roots.stream().map(Root::folder).distinct().toList();
    return folders.size() == 1 ? folders.get(0) : titles.get(0) + " + …";
  }
}

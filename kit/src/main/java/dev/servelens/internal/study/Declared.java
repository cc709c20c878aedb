package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What saved command lines, recipes, manifests and environment dumps say of the runs and starts in
 * and below their folders. One that names a variant or a result file speaks for that alone; of
 * several commands that name none, only what they all agree on counts.
 */
final class Declared {
  private static final Set<String> OF_MACHINE =
      Set.of(Setting.HARDWARE, Setting.ENGINE, Setting.ENGINE_VERSION, Setting.MODEL, Setting.GPUS);
  private static final Pattern COMPANION =
      Pattern.compile(
          "(?i)[-_.]?(?:meta(?:data)?|manifest|config|params|args|env|info|settings|results?|command|cmd|output)(?![a-z])[-_.]?");

  private final Places places;
  private final Map<String, List<Declaration>> byFolder = new HashMap<>();
  private final Map<String, List<Settings>> byResultFile = new HashMap<>();
  private final Map<String, List<Settings>> byName = new HashMap<>();
  private final Map<List<Object>, Said> said = new HashMap<>();

  /**
   * The two ways in which declarations reach a record.
   *
   * @param own from those that name its variant or file
   * @param general from those that hold for its whole folder
   */
  record Said(Settings own, Settings general) {
    static final Said NOTHING = new Said(Settings.EMPTY, Settings.EMPTY);
  }

  Declared(List<Declaration> declarations, List<BenchRun> runs, Places places) {
    this.places = places;
    Set<String> results =
        declarations.isEmpty()
            ? Set.of()
            : runs.stream().map(this::stemOf).collect(Collectors.toSet());
    Set<String> telling = tellingExtras(declarations);
    for (Declaration written : declarations) {
      Settings settings = written.extras().only(telling::contains).with(written.settings());
      String stem =
          written.label().isEmpty()
              ? stemOf(written)
              : stemOf(places.of(written).folder(), written.label());
      if (results.contains(stem) && !stem.endsWith("/") && !stem.isEmpty()) {
        byResultFile.computeIfAbsent(stem, key -> new ArrayList<>()).add(settings);
      } else {
        byFolder
            .computeIfAbsent(places.of(written).home(), key -> new ArrayList<>())
            .add(new Declaration(written.origin(), written.label(), settings));
        String name = written.label().isEmpty() ? places.of(written).stem() : written.label();
        if (isCommand(written.settings()) && !places.name(name).isRole()) {
          byName
              .computeIfAbsent(NameWord.squeezed(name), key -> new ArrayList<>())
              .add(written.settings());
        }
      }
    }
  }

  /** What is said of a record; a nearer folder wins. */
  Said of(Fact fact, String label) {
    if (byFolder.isEmpty() && byResultFile.isEmpty()) {
      return Said.NOTHING;
    }
    Place place = places.of(fact);
    List<List<String>> names = List.of(place.ownName().words(), places.name(label).words());
    Said inFolder =
        said.computeIfAbsent(List.of(place.folder(), names), key -> inFolder(place, names));
    Settings own = inFolder.own().with(agreed(byResultFile.getOrDefault(stemOf(fact), List.of())));
    return new Said(
        own.isEmpty() ? called(label.isEmpty() ? place.ownName().text() : label) : own,
        inFolder.general());
  }

  /** What is said of the server of exactly this name, in whichever folder. */
  Settings called(String name) {
    return agreed(byName.getOrDefault(NameWord.squeezed(name), List.of()))
        .only(Setting::isOfServer);
  }

  private Said inFolder(Place place, List<List<String>> names) {
    Settings.Builder own = Settings.builder();
    Settings.Builder general = Settings.builder();
    for (String folder : place.foldersUpThrough(name -> true)) {
      List<Settings> named = new ArrayList<>();
      List<Settings> unnamed = new ArrayList<>();
      for (Declaration declaration : byFolder.getOrDefault(folder, List.of())) {
        Name name = nameOf(declaration);
        if (!name.isGeneric() && names.contains(name.words())) {
          named.add(declaration.settings());
        } else if (declaration.label().isEmpty()) {
          unnamed.add(declaration.settings());
        }
      }
      own.merge(agreed(named));
      general.merge(agreed(named.isEmpty() ? unnamed : withoutCommands(unnamed)));
    }
    return new Said(own.build(), general.build());
  }

  /**
   * The fields to which declarations for different folders, files or variants give different
   * values.
   */
  private Set<String> tellingExtras(List<Declaration> declarations) {
    Map<String, Set<Object>> values = new HashMap<>();
    declarations.forEach(
        each ->
            each.extras()
                .values()
                .forEach(
                    (name, value) ->
                        values.computeIfAbsent(name, key -> new HashSet<>()).add(value)));
    values.values().removeIf(seen -> seen.size() < 2);
    return values.keySet();
  }

  private String stemOf(Fact fact) {
    String path = places.path(fact);
    return stemOf(Place.folderOf(path), path.substring(Place.folderOf(path).length()));
  }

  /** What {@code c8.json} and {@code c8_meta.json} have in common. */
  private static String stemOf(String folder, String file) {
    return folder + COMPANION.matcher(Name.stem(file)).replaceAll("");
  }

  static boolean isOfMachine(String name) {
    return OF_MACHINE.contains(name);
  }

  private Name nameOf(Declaration declaration) {
    return declaration.label().isEmpty()
        ? places.of(declaration).file()
        : places.name(declaration.label());
  }

  private static boolean isCommand(Settings settings) {
    return settings.names().stream()
        .anyMatch(
            name -> Setting.isCanonical(name) && Setting.isOfServer(name) && !isOfMachine(name));
  }

  private static List<Settings> withoutCommands(List<Settings> all) {
    return all.stream().filter(settings -> !isCommand(settings)).toList();
  }

  private static Settings agreed(List<Settings> all) {
    return agreed(all, Declared::isCommand);
  }

  /** What none contradicts, and none that is whole leaves out. */
  static Settings agreed(List<Settings> all, Predicate<Settings> whole) {
    Settings.Builder builder = Settings.builder();
    all.forEach(builder::merge);
    Settings merged = builder.build();
    Set<String> doubtful = new HashSet<>(Settings.varying(all.stream().filter(whole).toList()));
    all.forEach(settings -> doubtful.addAll(Likeness.conflicts(settings, merged)));
    return merged.only(name -> !doubtful.contains(name));
  }
}

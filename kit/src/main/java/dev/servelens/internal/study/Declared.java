package dev.servelens.internal.study;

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

/**
 * What saved command lines, recipes and environment dumps say of the runs and starts in and below
 * their folders. One that names a variant speaks for that variant alone; of several commands that
 * name none, only what they all agree on counts.
 */
final class Declared {
  private static final Set<String> OF_MACHINE =
      Set.of(Setting.HARDWARE, Setting.ENGINE, Setting.ENGINE_VERSION, Setting.MODEL, Setting.GPUS);

  private final Places places;
  private final Map<String, List<Declaration>> byFolder = new HashMap<>();

  /**
   * The two ways in which declarations reach a record.
   *
   * @param own from those that name its variant
   * @param general from those that hold for its whole folder
   */
  record Said(Settings own, Settings general) {
    static final Said NOTHING = new Said(Settings.EMPTY, Settings.EMPTY);
  }

  Declared(List<Declaration> declarations, Places places) {
    this.places = places;
    for (Declaration declaration : declarations) {
      byFolder
          .computeIfAbsent(places.of(declaration).home(), key -> new ArrayList<>())
          .add(declaration);
    }
  }

  /** What is said of a record; a nearer folder wins. */
  Said of(Fact fact, String label) {
    if (byFolder.isEmpty()) {
      return Said.NOTHING;
    }
    Place place = places.of(fact);
    List<List<String>> names = List.of(place.ownName().words(), places.name(label).words());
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
    Settings.Builder builder = Settings.builder();
    all.forEach(builder::merge);
    Settings merged = builder.build();
    Set<String> doubtful =
        new HashSet<>(Settings.varying(all.stream().filter(Declared::isCommand).toList()));
    all.forEach(settings -> doubtful.addAll(Likeness.conflicts(settings, merged)));
    return merged.only(name -> !doubtful.contains(name));
  }
}

package dev.breakwater;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.breakwater");

  /** Together these are a call's path, so none of them may reach observe, fleet or runtime. */
  @ParameterizedTest
  @CsvSource({
    "client, call dialect policy config http threads log",
    "call, route policy dialect config http",
    "route, policy dialect config http threads log",
    "policy, config",
    "dialect, config http",
    "config, http",
    "http, http"
  })
  void importsPointOneWay(String layer, String below) {
    String[] allowed =
        Stream.concat(Stream.of(layer), Arrays.stream(below.split(" ", -1)))
            .map(name -> "dev.breakwater." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.breakwater." + layer + "..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.breakwater..").and(resideOutsideOfPackages(allowed)))
        .check(AGENT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.breakwater.(*)..").should().beFreeOfCycles().check(AGENT);
  }

  /** Each adapter has a class loader of its own, and could not link against another. */
  @Test
  void adaptersDoNotKnowOneAnother() {
    slices().matching("dev.breakwater.client.(*)..").should().notDependOnEachOther().check(AGENT);
  }

  @Test
  void policiesTakeTheirTimeAndDiceFromOutside() {
    classes()
        .that()
        .resideInAPackage("dev.breakwater.policy..")
        .should()
        .onlyDependOnClassesThat()
        .haveNameNotMatching("java\\.lang\\.(System|Thread)|.*\\.(ThreadLocal)?Random")
        .check(AGENT);
  }
}

package dev.breakwater.it.suite;

import dev.breakwater.it.harness.SharedApp;

/**
 * What every adapter must pass, once blocking and once asynchronous. A subclass only names its
 * client. Rules that no adapter can get wrong are tested once, in the policy tests.
 */
public abstract class ClientSuite
    implements SharedApp,
        UntouchedScenarios,
        RetryScenarios,
        BodyScenarios,
        CancelScenarios,
        AdmissionScenarios,
        StreamScenarios,
        TimeoutScenarios,
        RouteScenarios {}

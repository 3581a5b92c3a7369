package dev.breakwater.it.clients;

class OkHttp4ResendsIT implements OkHttpResendScenarios {
  @Override
  public String library() {
    return Clients.OKHTTP_4;
  }
}

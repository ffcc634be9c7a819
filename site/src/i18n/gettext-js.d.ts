declare module "gettext.js" {
  interface Runtime {
    setMessages(domain: string, locale: string, messages: object, pluralForms: string): void;
    dcnpgettext(
      domain: undefined,
      context: string | undefined,
      message: string,
      plural?: string,
      count?: number,
    ): string;
  }
  export default function createRuntime(options: { locale: string }): Runtime;
}

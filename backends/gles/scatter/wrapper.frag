// Passes a point's words on.
#define DECLARE(k, passed, color) flat in WORDS passed; layout(location = k) out COLOR color;
#define WRITE(k, passed, color) color = to_color(passed);
OUTPUTS(DECLARE)

void main()
{
    OUTPUTS(WRITE)
}
